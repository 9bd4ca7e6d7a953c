"""Reading one cell, title or header at a time."""
