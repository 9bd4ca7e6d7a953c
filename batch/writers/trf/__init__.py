"""FIDE's Tournament Report File, in a form that both TRF-16 and TRF-26 allow."""
