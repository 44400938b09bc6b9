"""Playing all of a room's sequences, in the order in which they were started."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from gmlike.assets import EVENTS
from gmlike.engine.drawing.commands import Command
from gmlike.engine.drawing.order import UNDRAWN, sequence_rank
from gmlike.engine.events.asynchronous import AsyncEvents
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.sequences import LiveSequence, Rank, SequencePlayer
from gmlike.library.sequences.building import SequenceStructs
from gmlike.library.sequences.drawing import shown_by
from gmlike.library.sequences.playback import Playback
from gmlike.library.sequences.structs import data_of, is_nothing
from gmlike.values import Value, to_text


class Player(SequencePlayer):
    """The engine's `SequencePlayer`."""

    def _playing(self) -> Iterator[Playback]:
        # Not a copy: as in GameMaker, one that starts meanwhile gets a turn, and one that ends costs the next its turn.
        return (element.playback for element in self.world.scenery.sequences)

    def start(self, element: LiveSequence) -> None:
        """Start an element of the current room, and run its Create event."""
        given = element.sequence
        sequence = self.world.part(SequenceStructs).named(given) if isinstance(given, str) else given
        element.playback = Playback(self.world, element, sequence)
        element.playback.run_event("create")

    def advance(self) -> None:
        """Move every playhead on by a step, and send the messages and call the moments that they pass."""
        passed = [(playback, *playback.update(advances=True)) for playback in self._playing()]
        for playback, messages, _ in passed:
            for data in filter(None, [data_of(key, "message") for key in messages]):
                for text in list(data.events):
                    details = {"event_type": "sequence event", "element_id": playback.element.handle}
                    self._announce("broadcast_message", "event_data", details | {"message": to_text(text)}, to_all=True)
        for playback, _, moments in passed:
            for data in filter(None, [data_of(key, "moment") for key in moments]):
                playback.call(data.event, "a moment")
        listening = (each.sequence for each in self._playing())
        is_listening = any(each and not is_nothing(each.event_broadcast_message) for each in listening)
        if is_listening and any(sprite.messages for sprite in self.world.game.sprites):
            self.world.console.notice("the broadcast messages of sprites are not sent to sequences")

    def _announce(self, event: str, variable: str, details: Mapping[str, Value], *, to_all: bool) -> None:
        """Run an event for the sequences, and with `to_all` then for the instances, with a ds_map in `variable`."""
        events, maps = self.world.part(AsyncEvents), self.world.structures.maps
        before = events.maps[variable]
        handle = events.maps[variable] = events.new_map(details)
        try:
            self.run_event(event)
        finally:
            events.maps[variable] = before
        if to_all:
            events.run(EVENTS[event], variable, handle)
        if maps.find(handle) is not None:
            maps.remove(handle)

    def run_event(self, event: str) -> None:
        """Run an event for each sequence. HTML5 includes those that are paused or finished."""
        for playback in self._playing():
            if not (self.world.profile.windows and (playback.struct.paused or playback.struct.finished)):
                playback.run_event(event)

    def run_gamepad_events(self) -> None:
        """Run Async System for each gamepad that was connected or disconnected."""
        gamepads = self.world.gamepads
        for slot in gamepads.changed:
            details = {"event_type": f"gamepad {'discovered' if gamepads.slots[slot].connected else 'lost'}"}
            self._announce("async_system", "async_load", details | {"pad_index": float(slot)}, to_all=False)

    def draw(self) -> list[tuple[Rank, Command]]:
        """What the sequences show besides their instances. This also updates `ranks`."""
        for playback in self._playing():
            if playback.element.layer.visible:
                playback.update(advances=False)
        commands: list[tuple[Rank, Command]] = []
        playing = list(self._playing())
        ranks = {each: UNDRAWN for it in playing for each in it.instances.all() if _is_drawn_by(each, it)}
        position = 0
        for playback in playing:
            layer = playback.element.layer
            for shown in shown_by(playback) if layer.visible and not layer.space else ():
                rank, position = sequence_rank(layer.depth, position), position + 1
                if not isinstance(shown, Instance):
                    commands += [(rank, shown)] if shown else []
                elif shown in ranks and _is_drawn_by(shown, playback):
                    ranks[shown] = rank
        if ranks != self.ranks:
            # None tells the window to sort the instances again.
            self.ranks, self.world.needs_redraw = ranks, None
        return commands

    def shown(self, element: LiveSequence) -> list[Command | Instance]:
        """What one element shows, bottom first."""
        playback = element.playback
        shown = [each for each in (shown_by(playback) if playback else ()) if each is not None]
        return [each for each in shown if not isinstance(each, Instance) or _is_drawn_by(each, playback)]

    def end_game(self) -> None:
        """Run the Clean Up events."""
        for playback in list(self._playing()):
            playback.run_event("clean_up")


def _is_drawn_by(instance: Instance, playback: Playback) -> bool:
    return instance.__last_sequence__ is playback.struct and instance.__drawn_by_sequence__
