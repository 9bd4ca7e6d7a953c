"""A rated period as DataFrames."""
