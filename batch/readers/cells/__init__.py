"""Bytes to cells: every kind of file becomes sheets of text."""
