"""Sends a painter's batches to the GPU. In OpenGL y points up; in the painter's data it points down."""

from gmlike.window.rendering.coordinates import PixelRect, clip, to_device
from gmlike.window.rendering.renderer import Renderer

__all__ = ["PixelRect", "Renderer", "clip", "to_device"]
