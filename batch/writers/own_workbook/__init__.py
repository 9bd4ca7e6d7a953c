"""The user's own workbook, with the new ratings in it.

Its XML is edited in place. A library that loads and saves a workbook would drop its charts, shapes and
drop-down lists, and the stored values of its formulas.
"""
