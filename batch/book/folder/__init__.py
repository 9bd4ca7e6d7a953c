"""A book's folder: its settings, its inputs and its cache."""
