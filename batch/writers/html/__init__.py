"""The report page and the site."""
