"""Studio 1.x's views, backgrounds and tiles, implemented with cameras and layers."""
