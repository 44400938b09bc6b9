"""Draw commands as textured quads, which the window sends to the GPU and a pixel read fills in. It needs no Arcade."""
