"""Which entry is which person."""
