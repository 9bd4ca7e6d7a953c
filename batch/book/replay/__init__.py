"""Rating a book's periods one after another, from its files, its decisions and its published lists."""
