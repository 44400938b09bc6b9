"""Searching for common collision bugs along the runs of a search."""
