"""What is done to lowered Python before it runs, and not before it is printed."""

from gmlike.gml.passes.finishing import Finisher

__all__ = ["Finisher"]
