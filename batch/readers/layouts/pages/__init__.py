"""Web pages and Markdown: tables among headings and prose."""
