"""The headless game: a World, its instances, and what happens to them in a step."""
