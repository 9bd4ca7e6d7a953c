"""Are these the same games? Every comparison of one event with another is here."""
