"""The book: a folder of an opening list, events and decisions. Every rating is a function of that folder."""
