"""How large the window opens, and where the game's picture goes in it."""

from __future__ import annotations

import math
from collections.abc import Iterable

from gmlike.engine.host.display import Area

# Small rooms are enlarged up to this size, times the display's scaling.
PREFERRED_SIZE = (1440, 900)
MIN_WINDOW_SIZE = (240, 160)
# The fraction of the screen to use, leaving space for title bars and panels.
_USABLE = 0.9
# An integer scale keeps all pixels the same size, so it is used unless it loses more than this fraction of the width.
_MAX_INTEGER_SCALE_LOSS = 0.2


def opening_size(picture: tuple[int, int], screen: tuple[int, int], density: float = 1) -> tuple[int, int]:
    """A picture's size in a new window: enlarged by an integer factor, or shrunk to fit the screen."""
    width, height = picture
    max_scale = min(screen[0] * _USABLE / width, screen[1] * _USABLE / height)
    enlarged = max(math.floor(density * min(PREFERRED_SIZE[0] / width, PREFERRED_SIZE[1] / height)), 1)
    scale = min(enlarged, math.floor(max_scale) or max_scale)
    return max(round(width * scale), MIN_WINDOW_SIZE[0]), max(round(height * scale), MIN_WINDOW_SIZE[1])


def fit(picture: tuple[int, int], width: int, height: int) -> Area:
    """Scale a picture to fit `width` by `height`, keeping its aspect ratio, and centre it."""
    scale = min(width / picture[0], height / picture[1])
    if math.floor(scale) >= scale * (1 - _MAX_INTEGER_SCALE_LOSS):
        scale = math.floor(scale)
    fitted = max(round(picture[0] * scale), 1), max(round(picture[1] * scale), 1)
    return Area((width - fitted[0]) // 2, (height - fitted[1]) // 2, *fitted)


def leaves_bars(ports: Iterable[Area], width: int, height: int) -> bool:
    """Whether black bars may be visible: False only if the full-width ports together cover the whole window."""
    reached = 0.0
    for top, tall in sorted((port.y, port.height) for port in ports if port.x <= 0 and port.x + port.width >= width):
        if top <= reached:
            reached = max(reached, top + tall)
    return reached < height
