"""A picture of two runs' paths over the room, with a circle where they diverge."""

from __future__ import annotations

import io
from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import redirect_stderr, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.errors import InputError, Place
from gmlike.geometry.boxes import Box
from gmlike.regression.comparison import Comparison
from gmlike.regression.recording import Line
from gmlike.regression.replay import Replay
from gmlike.regression.states import State, Subject
from gmlike.writing import replacing, writing

# Blue and orange are distinguishable with every kind of colour blindness, and the lines differ in width too.
EXPECTED, ACTUAL, DIVERGENCE = (86, 180, 233), (240, 140, 20), (255, 255, 255)
BACKGROUND, FLOOR, SCENERY, EDGE = (16, 18, 24), (30, 34, 44), (62, 70, 90), (104, 116, 142)
SIZE, MARGIN, LEGEND = 1000, 24, 36
# Drawn this much larger and then reduced, which smooths the lines.
OVERSAMPLING = 2
_MAX_COORDINATE = 1e9

Point = tuple[float, float]
# A subject's position at each step that changed it.
Track = dict[int, Point]


class Scene(NamedTuple):
    """The room behind the paths."""

    bounds: Box
    boxes: list[Box]


def _tracks(lines: Iterable[Line], comparison: Comparison) -> dict[Subject, Track]:
    """Each subject's positions during the room visit in which the comparison stopped."""
    state, room = State(set(comparison.gaps)), None
    tracks: defaultdict[Subject, Track] = defaultdict(dict)
    for line in lines:
        changed = state.take(line)
        if state.room != room:
            if state.step > comparison.step:
                break
            room, changed = state.room, list(state.variables)
            tracks.clear()
        for subject in changed:
            x, y = (state.variables.get(subject, {}).get(axis) for axis in "xy")
            if isinstance(x, (int, float)) and isinstance(y, (int, float)) and max(abs(x), abs(y)) < _MAX_COORDINATE:
                tracks[subject][state.step] = x, y
    return tracks


def scene_of(replay: Replay, step: int) -> Scene | None:
    """The room as it is at a step; None if the game does not get that far."""
    with suppress(Exception), redirect_stderr(io.StringIO()):
        (world,) = deque(replace(replay, steps=step).worlds(), maxlen=1)
        bounds = 0, 0, world.rooms.width, world.rooms.height
        boxes = [box_of(instance) for instance in world.instances() if outline_of(instance)]
        for element in world.layers.elements.values():
            if isinstance(element, Tilemap):
                boxes += [tile.box for tile in element.tiles_in(world, bounds, exact=False)]
        return Scene(bounds, [box for box in boxes if all(abs(edge) < _MAX_COORDINATE for edge in box)])
    return None


def plot(
    path: Path,
    comparison: Comparison,
    runs: tuple[Iterable[Line], Iterable[Line]],
    labels: tuple[str, str],
    scene: Scene | None,
) -> None:
    """Draw the paths of the instances that differ, or else of all that move."""
    both = [_tracks(lines, comparison) for lines in runs]
    known = list(both[0] | both[1])
    if not known:
        raise InputError("there is no path to draw: the trace holds no x and y", Place(str(path)))
    differing = [subject for subject in known if any(subject == each.subject for each in comparison.differences)]
    moving = [subject for subject in known if any(len({*tracks[subject].values()}) > 1 for tracks in both)]
    subjects = differing or moving or known
    points = [point for tracks in both for subject in subjects for point in tracks[subject].values()]
    canvas = _Canvas(_view_box(points, scene))
    if scene:
        canvas.box(scene.bounds, FLOOR)
        for box in scene.boxes:
            canvas.box(box, SCENERY)
    for tracks, colour, width in zip(both, (EXPECTED, ACTUAL), (6, 2), strict=True):
        for subject in subjects:
            canvas.path(list(tracks[subject].values()), colour, width)
    for subject in differing:
        for tracks in both:
            if so_far := [point for step, point in tracks[subject].items() if step <= comparison.step]:
                canvas.marker(so_far[-1])
    outcome = f"they diverge at step {comparison.step}" if comparison.differences else "no difference"
    canvas.legend([(labels[0], EXPECTED), (labels[1], ACTUAL), (outcome, DIVERGENCE)])
    with writing(path), replacing(path) as stream:
        canvas.image.reduce(OVERSAMPLING).save(stream, "PNG")


def _view_box(points: list[Point], scene: Scene | None) -> Box:
    xs, ys = zip(*points, strict=True)
    if scene is None:
        return min(xs) - 16, min(ys) - 16, max(xs) + 16, max(ys) + 16
    _, _, width, height = scene.bounds
    # A fall that never ends must not shrink the room to a dot.
    left, top = max(min(0, *xs), -width / 4), max(min(0, *ys), -height / 4)
    return left, top, min(max(width, *xs), width * 1.25), min(max(height, *ys), height * 1.25)


class _Canvas:
    """A picture that is drawn on in the room's coordinates."""

    def __init__(self, view: Box) -> None:
        self._left, self._top, right, bottom = view
        self._scale = SIZE / max(right - self._left, bottom - self._top, 1)
        width = max((right - self._left) * self._scale, SIZE / 2) + 2 * MARGIN
        height = (bottom - self._top) * self._scale + 2 * MARGIN + LEGEND
        self.image = Image.new("RGB", (round(width) * OVERSAMPLING, round(height) * OVERSAMPLING), BACKGROUND)
        self._draw = ImageDraw.Draw(self.image)

    def _pixel(self, x: float, y: float) -> Point:
        x, y = MARGIN + (x - self._left) * self._scale, MARGIN + LEGEND + (y - self._top) * self._scale
        limit = 100 * SIZE
        return min(max(x, -limit), limit) * OVERSAMPLING, min(max(y, -limit), limit) * OVERSAMPLING

    def box(self, box: Box, colour: tuple[int, int, int]) -> None:
        if box[0] <= box[2] and box[1] <= box[3]:
            self._draw.rectangle([self._pixel(*box[:2]), self._pixel(*box[2:])], colour, EDGE, OVERSAMPLING)

    def path(self, points: list[Point], colour: tuple[int, int, int], width: int) -> None:
        if pixels := [self._pixel(*point) for point in points]:
            self._draw.line(pixels, colour, width * OVERSAMPLING, joint="curve")
            self._draw.circle(pixels[-1], (width + 2) * OVERSAMPLING, colour)

    def marker(self, point: Point) -> None:
        self._draw.circle(self._pixel(*point), 15 * OVERSAMPLING, outline=DIVERGENCE, width=2 * OVERSAMPLING)

    def legend(self, entries: list[tuple[str, tuple[int, int, int]]]) -> None:
        self._draw.rectangle([0, 0, self.image.width, (LEGEND + MARGIN / 2) * OVERSAMPLING], BACKGROUND)
        font, x = ImageFont.load_default(18 * OVERSAMPLING), float(MARGIN * OVERSAMPLING)
        for text, colour in entries:
            self._draw.text((x, MARGIN * 0.7 * OVERSAMPLING), text, colour, font)
            x += self._draw.textlength(text, font) + MARGIN * OVERSAMPLING
