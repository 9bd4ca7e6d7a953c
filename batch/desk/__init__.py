"""The desk: the whole job in a browser, on the user's own machine, over the Python API and the book's."""
