"""Particles. Only `swarms` imports NumPy, and it is imported when a game's first particle is updated or drawn."""
