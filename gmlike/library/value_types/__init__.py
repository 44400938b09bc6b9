"""Checking a value's type, and converting it to another."""
