"""A game as its players get it: what `python -m game` and a port's PyInstaller spec call."""

from gmlike.shipping.bundles import Bundle, bundle_of
from gmlike.shipping.launching import launch

__all__ = ["Bundle", "bundle_of", "launch"]
