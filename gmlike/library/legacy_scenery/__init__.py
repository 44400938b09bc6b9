"""Studio 1.x's views, backgrounds and tiles, on top of cameras and layers."""
