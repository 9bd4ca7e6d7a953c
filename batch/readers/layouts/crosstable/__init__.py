"""Tables with a row for each player."""
