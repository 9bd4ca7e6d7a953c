"""League match sheets: a block of boards for each match."""
