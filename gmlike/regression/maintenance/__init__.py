"""Keeping stored traces useful as their game changes: `verify --update`, `--rename` and `--ignore`."""
