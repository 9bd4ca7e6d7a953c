"""FIDE's Tournament Report File: TRF-06, TRF-16 and TRF-25/26. Fields have fixed positions."""
