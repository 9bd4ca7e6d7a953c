"""Rating a book's periods in turn."""
