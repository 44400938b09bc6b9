"""Tile maps, tile data and tile sets."""
