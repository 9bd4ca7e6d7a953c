"""Crosstables that no header or known notation explains, read by the mirror and the totals."""
