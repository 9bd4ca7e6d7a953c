"""What is wrong or suspicious in the tables, once it is known who is who."""
