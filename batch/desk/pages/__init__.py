"""The desk's pages, and what their forms do."""
