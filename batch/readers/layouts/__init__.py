"""Cells to tables: one module a layout."""
