"""Asking what type a value has, and converting it to another."""
