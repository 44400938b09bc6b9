"""Searching for common collision bugs with random input."""
