"""Surfaces: creating them, drawing on them and with them, and reading their pixels."""
