"""Turning a game into Python, and showing that it still plays the same."""
