"""Sequences: their structs, how they play, and their functions."""
