"""GameMaker's debug overlay, which gmlike never shows."""

from __future__ import annotations

from gmlike.library.registry import builtin, register
from gmlike.values import Value

_CONTROLS = (
    *("add_font_glyphs", "button", "checkbox", "colour", "control_delete", "drop_down", "same_line", "section"),
    *("section_delete", "set_section", "set_view", "slider", "slider_int", "sprite", "sprite_button", "text"),
    *("text_input", "text_separator", "view", "view_delete", "watch"),
)


def _skipped(*arguments: Value) -> None:
    """Part of the debug overlay, which is not shown."""


register(
    _skipped,
    *("show_debug_overlay", "show_debug_log", "ref_create", *(f"dbg_{control}" for control in _CONTROLS)),
    effect="decorates",
)


@builtin("is_mouse_over_debug_overlay", "is_keyboard_used_debug_overlay")
def is_debug_overlay_open() -> bool:
    """False, since the overlay is never shown."""
    return False
