"""What a front end shows of a book: where it stands, each file as it was read, and a draft list."""
