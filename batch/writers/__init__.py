"""The last stage: tables to workbooks, CSV, JSON, pages and the terminal."""
