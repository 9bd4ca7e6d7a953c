"""Reading a rating list."""
