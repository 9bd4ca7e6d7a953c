"""The first stage: files and DataFrames in, tables out."""
