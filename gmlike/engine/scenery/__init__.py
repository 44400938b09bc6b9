"""What a room has besides instances: layers, tile maps and cameras; and sprite animation."""
