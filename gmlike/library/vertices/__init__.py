"""Vertex formats and vertex buffers. They hold their data, but are not drawn."""
