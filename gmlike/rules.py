"""The one table from a GameMaker version and target to named rules. The engine never compares versions.

docs/versions.md gives the evidence for each rule.
"""

from __future__ import annotations

import re
from typing import Final, Literal

Platform = Literal["html5", "windows"]
Order = Literal["object", "oldest", "newest"]

NEWEST_VERSION = "2026.0"
VERSION_EXAMPLES = '"1.4", "2.2", "2.3.7" or "2023.6"'
_VERSION = re.compile(r"(1(\.[0-4])|2(\.[0-3])|20(2[2-9]|[3-9]\d)(\.\d{1,4})?)(\.\d{1,5}){0,2}", re.ASCII)


def release_of(version: str) -> tuple[int, ...]:
    """A version as numbers that sort in the order of release. Raises ValueError if GameMaker has no such version."""
    if not isinstance(version, str) or not _VERSION.fullmatch(version):
        raise ValueError(f"must be a version of GameMaker, such as {VERSION_EXAMPLES}, not {version!r}")
    major, minor, patch, *_ = *map(int, version.split(".")), 0, 0
    if major < 2022:
        return major, minor, patch
    # A beta such as 2024.1400 leads to 2024.14. The long-term release 2022.0 was branched from 2022.9.
    return major, 9 if (major, minor) == (2022, 0) else minor // 100 or minor


class Rules:
    """What one version of GameMaker does on one target, where versions differ."""

    def __init__(self, version: str, target: Platform) -> None:
        html5, windows, release = target == "html5", target == "windows", release_of(version)

        def since(first: str) -> bool:
            return release >= release_of(first)

        def before(first: str) -> bool:
            return not since(first)

        # The order of instances in the Step events, unless the profile chooses another.
        self.order: Final[Order] = "object" if windows else "newest" if since("2022.11") else "oldest"
        # An event that goes to every instance also reaches those that it creates on the way.
        self.events_reach_new_instances: Final = html5 and before("2022.11")
        # Under the `object` order, Room Start goes by `depth` times this, and then oldest first.
        self.room_start_depth_sign: Final = 0 if html5 or since("2023.2") else -1 if since("2.0") else 1
        # At one depth, an instance that was made during play is drawn under the older ones.
        self.new_instances_draw_first: Final = since("2.0")

        self.with_goes_newest_first: Final = windows
        # `with` lists its instances first, and does not look again at whether they still exist.
        self.with_visits_destroyed: Final = since("2.3")
        # `obj.v = 1` sets the variable in the object's first instance, not in all.
        self.object_assignment_sets_first: Final = html5
        # `inst.x` is an error as soon as the instance is destroyed, and not only from the next step.
        self.destroyed_instance_is_unreachable: Final = windows and since("2024.14")
        # A second `instance_destroy()` runs the Destroy event again.
        self.destroy_repeats: Final = html5 and before("2.3")
        # A deactivated instance gets its Clean Up event when its room or the game ends.
        self.deactivated_instances_clean_up: Final = windows
        # When a room ends, its instances are removed only after the last Clean Up event, and not one by one.
        self.clean_up_sees_whole_room: Final = windows
        # The activation functions keep to the caller's collision space, unless they are given another.
        self.activation_keeps_to_space: Final = since("2024.14")
        # A UI layer that starts hidden is laid out before its instances' Create events, like a visible one.
        self.hidden_ui_is_laid_out: Final = since("2024.14")
        # Calling a constructor without `new` is an error. Before, it ran in the caller like any function.
        self.constructors_need_new: Final = since("2024.11")
        # Assets, structures and instances are handles, which print as "ref ...". Before, they were only numbers.
        self.handles_are_typed: Final = since("2023.8")
        self.instance_ids_are_typed: Final = since("2022.8")
        self.comparisons_are_exact: Final = html5 and before("2.3")
        # `repeat (2.3)` runs three times, not twice.
        self.repeat_rounds_up: Final = html5 and since("2.3")

        # Animation is a time within the sprite's duration, which is wrapped on every step.
        self.animation_is_timed: Final = html5 and since("2.3")
        # An `image_index` far out of range comes back at once, and not by one lap in each step.
        self.animation_wraps_fully: Final = since("2.3")
        self.animates_without_sprite: Final = windows or since("2.3") or before("2.0")

        # The generator is seeded with a signed shift, whose result is cut to 31 bits.
        self.seeding_is_signed: Final = html5 or before("2.0")
        # `random_set_seed` takes a second argument.
        self.has_wide_seeding: Final = since("2026.0")
        self.shuffle_swaps_random_pairs: Final = windows and since("2.0")
        # A ds_map's keys come in the order of their CRC-32.
        self.maps_are_in_hash_order: Final = windows and before("2.0")

        # `direction` becomes 0 when `hspeed` and `vspeed` both do.
        self.direction_resets_at_rest: Final = html5 and before("2024.6")
        self.gravity_is_single_precision: Final = windows
        # After a collision event with a solid, the speeds are applied again in `modern` mode too.
        self.solids_move_again: Final = before("2024.6")
        # A `_list` collision function sorts by distance even when it is not asked to.
        self.collision_lists_always_sort: Final = html5 and since("2023.8")
        # A mask that reaches beyond its sprite's image is cut off at the image's edge.
        self.masks_end_at_image: Final = before("2024.6")
        # `collision_circle` rounds to whole pixels in `modern` mode too.
        self.circles_are_rounded: Final = html5 or before("2026.0")
        # A scaled or rotated precise mask is tested at its exact position, and not at a rounded one.
        self.transformed_masks_keep_fraction: Final = windows
        # A nine-sliced sprite's box ends one pixel short on the right and bottom.
        self.nine_slice_box_is_short: Final = html5
        # `position_meeting` cuts its point to whole pixels.
        self.position_meeting_truncates: Final = html5 and before("2023.8")
        # A diagonal line reads the wrong pixels of a precise mask, and a rotated pair misses a mask's last column.
        self.precise_masks_are_misread: Final = html5 and since("2024.6")

        # With views enabled, `view_current` is 7 in the Draw GUI events, as the loop over the views left it.
        self.gui_sees_last_view: Final = windows
        # Outside the Draw events, `surface_reset_target` with no target is an error.
        self.idle_surface_reset_fails: Final = since("2024.2")
        # A room with no views is scaled to fill the window, whatever its size.
        self.rooms_fill_picture: Final = windows or before("2.3")

        # A system draws all of one emitter's particles before the next one's, and not all in order of age.
        self.particles_are_drawn_by_emitter: Final = since("2023.2")

        # The number of the first sound that is played.
        self.first_voice: Final = 300000 if html5 else 400000 if since("2022.1") else 100000
        # The `steam_*` functions are part of the runner, and not of an extension.
        self.steam_is_built_in: Final = before("2022.3")

        # The compiler rounds a placed instance's scale and angle to 32 bits.
        self.placements_are_single_precision: Final = since("2022.11")
        # Rooms are numbered in the order of the project file, not in the room order.
        self.rooms_follow_project_file: Final = since("2024.14")
