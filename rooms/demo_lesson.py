"""Draws the demo's explanation: the numbers that the push-out works with, on the boxes and in words below them."""

from gmlike import Instance, Push, World
from gmlike.builtins import (
    draw_circle,
    draw_line_width,
    draw_rectangle,
    draw_set_alpha,
    draw_set_colour,
    draw_text,
    make_colour_rgb,
)

WHITE, GREY = make_colour_rgb(240, 240, 240), make_colour_rgb(170, 178, 190)
DARK, ORANGE = make_colour_rgb(20, 23, 28), make_colour_rgb(255, 110, 60)
AXIS_COLOURS = {"x": make_colour_rgb(120, 205, 255), "y": make_colour_rgb(245, 170, 215)}
PANEL_TOP = 366
LINE = 20


class Meeting:
    """The box and one wall as they are just before the test. Each dictionary has a number for x and one for y."""

    def __init__(self, box: Instance, wall: Instance) -> None:
        self.centre, self.wall_centre = (box.x, box.y), (wall.x, wall.y)
        self.distance = {"x": abs(wall.x - box.x), "y": abs(wall.y - box.y)}
        self.half_sizes = {
            "x": (box.bbox_right - box.bbox_left + wall.bbox_right - wall.bbox_left) / 2,
            "y": (box.bbox_bottom - box.bbox_top + wall.bbox_bottom - wall.bbox_top) / 2,
        }
        self.overlap = {axis: self.half_sizes[axis] - self.distance[axis] for axis in "xy"}
        self.speed = {"x": box.hv, "y": box.vv}
        # Whether the wall is in the positive direction.
        self.is_ahead = {"x": wall.x > box.x, "y": wall.y > box.y}
        self.shared = (
            max(box.bbox_left, wall.bbox_left), max(box.bbox_top, wall.bbox_top),
            min(box.bbox_right, wall.bbox_right), min(box.bbox_bottom, wall.bbox_bottom),
        )  # fmt: skip
        self.push = Push()

    def remoteness(self) -> tuple[bool, float]:
        """Least for a wall that pushed the box, and then for the nearest."""
        return not self.push, sum(gap * gap for gap in self.overlap.values() if gap < 0)


def explanation(meeting: Meeting, *, separates: bool) -> tuple[str, str]:
    """Two lines on what the test did, and why the box is where it is."""
    if (axis := meeting.push.axis) is None:
        if min(meeting.overlap.values()) > 0:
            return "They overlap, but push_out tests y one step ahead, at y + vv,", "and finds no collision there."
        return "The boxes collide only if they overlap on both axes.", "Hold an arrow key against a wall."
    overlap, speed, amount = meeting.overlap[axis], meeting.speed[axis], meeting.push.amount
    if separates:
        return (
            f"separate moves {axis} by the overlap and no more: {amount:+g}.",
            "So the box stops flush with the wall.",
        )
    name, left = "hv" if axis == "x" else "vv", overlap + (amount if meeting.is_ahead[axis] else -amount)
    done = f"push_out moves {axis} by {amount - speed:+g} to undo the overlap, then adds {name}: {speed:+g}."
    if overlap <= 0:
        done = f"push_out tests y a step ahead, so it closes the gap and adds {name}: {speed:+g}."
    if left > 0:
        return done, f"Adding {name} again is why the box rests {left:g} px inside the wall."
    return done, "So the box ends flush with the wall." if left == 0 else f"So the box ends {-left:g} px clear of it."


def draw_lesson(box: Instance, meeting: Meeting | None, *, separates: bool) -> None:
    world = box.world
    draw_set_colour(world, WHITE)
    title = (
        "separate. Press S for the article's push_out."
        if separates
        else "The article's push_out. Press S for separate."
    )
    draw_text(world, 40, 6, title)
    draw_set_colour(world, DARK)
    draw_rectangle(world, 0, PANEL_TOP, world.rooms.width, world.rooms.height, False)
    if meeting is None:
        return
    draw_measures(world, meeting)
    mark = " < a tie: chosen" if abs(meeting.overlap["x"]) == abs(meeting.overlap["y"]) else " < least: chosen"
    for row, axis in enumerate("xy"):
        overlap = meeting.overlap[axis]
        text = f"{axis}: half sizes {meeting.half_sizes[axis]:3g} - centre distance {meeting.distance[axis]:3g}"
        text += f" = overlap {overlap:3g}" + (mark if meeting.push.axis == axis else " (a gap)" * (overlap < 0))
        draw_set_colour(world, AXIS_COLOURS[axis])
        draw_text(world, 12, PANEL_TOP + 1 + row * LINE, text)
    for row, text in enumerate(explanation(meeting, separates=separates), 2):
        draw_set_colour(world, WHITE if meeting.push else GREY)
        draw_text(world, 12, PANEL_TOP + 2 + row * LINE, text)


def draw_measures(world: World, meeting: Meeting) -> None:
    """The two distances between the centres, the overlap, and an arrow along the chosen axis."""
    (x, y), (wall_x, wall_y) = meeting.centre, meeting.wall_centre
    left, top, right, bottom = meeting.shared
    if left < right and top < bottom:
        draw_set_colour(world, ORANGE)
        draw_set_alpha(world, 0.8)
        draw_rectangle(world, left, top, right - 1, bottom - 1, False)
        draw_set_alpha(world, 1)
    for axis, line in ("x", (x, y, wall_x, y)), ("y", (wall_x, y, wall_x, wall_y)):
        draw_set_colour(world, AXIS_COLOURS[axis])
        draw_line_width(world, *line, 1.5)
    draw_set_colour(world, WHITE)
    draw_circle(world, x, y, 2.5, False)
    draw_circle(world, wall_x, wall_y, 2.5, False)
    if chosen := meeting.push.axis:
        away = -1 if meeting.is_ahead[chosen] else 1
        dx, dy = (away, 0) if chosen == "x" else (0, away)
        tip = x + 44 * dx, y + 44 * dy
        draw_set_colour(world, ORANGE)
        draw_line_width(world, x + 22 * dx, y + 22 * dy, *tip, 2)
        for side in (-5, 5):
            draw_line_width(world, *tip, tip[0] - 7 * dx + side * dy, tip[1] - 7 * dy + side * dx, 2)
