"""Clocks, dates and time sources, all on game time."""
