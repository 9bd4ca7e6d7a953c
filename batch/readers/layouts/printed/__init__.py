"""Crosstables printed as text, by Vega, US Chess, WinTD and their like."""
