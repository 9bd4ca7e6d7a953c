"""Games typed as lines of text."""
