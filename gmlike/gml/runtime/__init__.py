"""The helpers that compiled GML calls where Python has no direct equivalent."""
