"""What a game's text shows about how it moves: which variables are speeds, and which algorithms it uses."""

from __future__ import annotations

import re

from gmlike.assets import Game
from gmlike.window.debugger.sources import code_of

_NAME = re.compile(r"[A-Za-z_]\w*")
# What is added to a position, in an assignment or in a query's arguments, and the arguments of `move_and_collide`.
_ADDED = re.compile(
    r"\b[xy]\s*[-+]=([^;\n]*)|\b[xy]\s*=\s*(?:\w+\.)?[xy]\s*[-+]([^;\n]*)"
    r"|\b(?:place_\w+|instance_place\w*)\s*\(([^;\n]*?,[^,;\n]*)|\bmove_and_collide\s*\(([^;\n]*?,[^,;\n]*)"
)
_SPEED = r"(?:sp|spd|speed|vel|velo|velocity)"
_AXIS = r"(?:[hvxy]|hor|vert?|horizontal|vertical)"
_NAMED_LIKE_A_SPEED = re.compile(rf"\b(?:{_AXIS}_?{_SPEED}|\w*{_SPEED}_?{_AXIS})\b", re.IGNORECASE)
_PUSH_OUT = re.compile(r"\b(?:push_out|separate)\s*\(")
_WIDTH = re.compile(r"bbox_right\s*-\s*[\w.]*bbox_left\b")
# One box's left edge against another's right: compared, or passed on together.
_FOUR_CONDITIONS = re.compile(
    r"\b(?:four|inverse)_conditions\s*\(|bbox_left\s*[<>]=?\s*[\w.]*bbox_right|bbox_right\s*[<>]=?\s*[\w.]*bbox_left"
    r"|\b(\w+)\.bbox_left\s*,\s*(?!\1\.)\w+\.bbox_right"
)


class CodeScan:
    """Covers GML and Python, including the code that has not run yet."""

    def __init__(self, game: Game) -> None:
        pieces = list(code_of(game))
        code = "\n".join(pieces)
        added = " ".join("".join(groups) for groups in _ADDED.findall(code))
        # Built-in variables among these, such as `image_xscale`, are not speeds.
        names = {name for name in _NAME.findall(added) if not name.startswith(("image_", "sprite_", "bbox_"))}
        self.speeds = frozenset({*names, *_NAMED_LIKE_A_SPEED.findall(code)})
        # The centre-distance test compares a distance with two widths.
        has_test = any(len(_WIDTH.findall(piece)) > 1 and "abs(" in piece.replace(" ", "") for piece in pieces)
        self.uses_push_out = has_test or _PUSH_OUT.search(code) is not None
        self.uses_four_conditions = _FOUR_CONDITIONS.search(code) is not None
