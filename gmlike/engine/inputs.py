"""What the player is doing. Changes made between steps take effect at the next one."""

from __future__ import annotations

from gmlike.assets.keys import key_code


class Keyboard:
    """Which keys are down. A key is a code or a name such as "vk_left" or "A"."""

    def __init__(self) -> None:
        self.held: frozenset[int] = frozenset()
        self._down: set[int] = set()

    def press(self, key: int | str) -> None:
        """Put a key down."""
        self._down.add(key_code(key) if isinstance(key, str) else key)

    def release(self, key: int | str) -> None:
        """Let a key up."""
        self._down.discard(key_code(key) if isinstance(key, str) else key)

    def hold(self, *keys: int | str) -> None:
        """Hold exactly these keys from now on."""
        self._down = {key_code(key) if isinstance(key, str) else key for key in keys}

    def begin_step(self) -> None:
        """Take in what happened since the last step."""
        self.held = frozenset(self._down)
