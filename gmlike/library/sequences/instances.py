"""The instances that a playing sequence controls: one for each key of an instance track."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gmlike.engine.instance import Instance
from gmlike.engine.lifecycle import destroy, run_create_events
from gmlike.engine.scenery.depth import put_on_layer
from gmlike.engine.scenery.layers import LiveLayer
from gmlike.engine.targets import get_object
from gmlike.geometry.transforms import Transform
from gmlike.library.sequences.active_tracks import ActiveTrack
from gmlike.library.sequences.structs import KeyPath, Sequence, argb, object_keys
from gmlike.values import to_int

if TYPE_CHECKING:
    from gmlike.library.sequences.playback import Playback


@dataclass(eq=False)
class Slot:
    """What fills a key. With an object, the sequence creates the instance and destroys it."""

    cls: type[Instance] | None = None
    instance: Instance | None = None

    @property
    def living(self) -> Instance | None:
        """The instance, unless it has been destroyed."""
        return None if self.instance is None or self.instance.__destroyed__ else self.instance


class TrackInstances:
    """One playing sequence's instances."""

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.world = playback.world
        self._slots: dict[KeyPath, Slot] = {}

    def at(self, path: KeyPath) -> Instance | None:
        """The instance of a key, if it exists."""
        return slot.living if (slot := self._slots.get(path)) else None

    def all(self) -> list[Instance]:
        """The instances that exist."""
        return [instance for slot in self._slots.values() if (instance := slot.living) is not None]

    def create(self, sequence: Sequence) -> None:
        """Create an instance on the sequence's layer for each key that has had none."""
        for path, obj in list(object_keys(sequence.tracks)):
            self._fill(path, get_object(self.world, obj), self.playback.element.layer)

    def override(self, sequence: Sequence, old: type[Instance] | None, new: type[Instance] | Instance | None) -> None:
        """Replace an object, or with None every object. As in GameMaker, the other keys get their instances now."""
        for path, obj in list(object_keys(sequence.tracks)):
            cls = get_object(self.world, obj)
            if old is not None and cls != old:
                self._fill(path, cls, None)
                continue
            self._release(self._slots.pop(path, Slot()))
            self._slots[path] = Slot(instance=new) if isinstance(new, Instance) else Slot(new)
            # On Windows an instance takes only the first key, and the object's other keys stay empty.
            if isinstance(new, Instance) and self.world.profile.windows:
                new = None

    def _fill(self, path: KeyPath, cls: type[Instance], layer: LiveLayer | None) -> None:
        slot = self._slots.setdefault(path, Slot(cls))
        # An earlier Create event may have destroyed the sequence.
        if slot.cls is None or slot.instance is not None or self.playback.is_closed:
            return
        slot.instance = instance = self.world.roster.add(slot.cls, 0, 0)
        if layer:
            put_on_layer(instance, layer)
        self.take(instance)
        run_create_events(instance, {})

    def take(self, instance: Instance) -> None:
        """Put an instance under this sequence's control."""
        instance.__sequence__ = instance.__last_sequence__ = self.playback.struct

    def finish(self) -> None:
        """Stop controlling the instances. The sequence still draws them."""
        for instance in self.all():
            instance.__sequence__ = None

    def release(self) -> None:
        """Let go of the instances, and destroy those that the sequence created."""
        for slot in list(self._slots.values()):
            self._release(slot)

    def _release(self, slot: Slot) -> None:
        if (instance := slot.living) is not None:
            instance.__sequence__ = instance.__last_sequence__ = None
            if slot.cls is not None:
                destroy(instance, destroy_event=True)

    def pose(self, instance: Instance, active: ActiveTrack, transform: Transform) -> None:
        """Give an instance what its track sets. It keeps its own value of anything else."""
        element, state = self.playback.element, active.__state__
        given = state.given | element.changed
        if "position" in given or element.layer.x or element.layer.y:
            instance.x, instance.y = transform.x, transform.y
        if "rotation" in given or "scale" in given:
            xscale, yscale, angle = transform.scale_and_angle(active.rotation)
            if "rotation" in given:
                instance.image_angle = angle
            if "scale" in given:
                instance.image_xscale, instance.image_yscale = xscale, yscale
        if "blend_multiply" in given or (element.colour, element.alpha) != (0xFFFFFF, 1):
            alpha, *parts = argb(self.world, active.colourmultiply)
            tints = element.colour.to_bytes(3, "little")
            blend = bytes(to_int(part * (tint / 255) * 255) & 255 for part, tint in zip(parts, tints, strict=True))
            instance.image_blend, instance.image_alpha = int.from_bytes(blend, "little"), alpha * element.alpha
        if "image_speed" in given:
            instance.image_speed = active.imagespeed
        if "image_index" in given:
            instance.image_index = active.imageindex
