"""Asking about sprites, changing them and making new ones."""
