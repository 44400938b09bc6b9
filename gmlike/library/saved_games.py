"""`game_save` and `game_load`. The state stays in memory, and the file or buffer holds a ticket that names it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.engine.host.files import Files, locate
from gmlike.engine.world import World
from gmlike.errors import FatalError
from gmlike.library.buffers.access import buffer_read, buffer_write
from gmlike.library.buffers.memory import STRING
from gmlike.library.game import Tally
from gmlike.library.legacy_scenery.tiles import TileIds
from gmlike.library.registry import builtin
from gmlike.values import Value
from gmlike.values.work import PROCESS, spend

if TYPE_CHECKING:
    from gmlike.engine.checkpoints import Checkpoint

# Without a bound, a game that saves on every step would fill the memory.
MOST_KEPT = 64


class SavedGames:
    """The newest saves by their tickets, and the last one made under each file name however old it is."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._count = 0
        self._kept: dict[str, Checkpoint] = {}
        self._last_in_file: dict[str, str] = {}

    def save(self, file: str = "") -> str:
        """Keep the game as it is now, and give the ticket."""
        from gmlike.engine.checkpoints import Checkpoint

        world = self.world
        spend(len(world.roster.by_id) + 20, 30 * PROCESS)
        self._count += 1
        ticket = f"gmlike saved game {self._count}, step {world.clock.step}, seed {world.seed}, file {file!a}"
        self._kept[ticket] = Checkpoint(world, [world.part(Tally), world.part(TileIds)])
        self._last_in_file[file] = ticket
        for old in list(self._kept)[:-MOST_KEPT]:
            if old not in self._last_in_file.values():
                del self._kept[old]
        return ticket

    def load(self, ticket: Value, holder: str) -> None:
        """Go back to a save once this event is over."""
        if ticket not in self._kept:
            raise FatalError(
                f"{holder} holds no game that gmlike can load: a saved game lasts for the run that saved it, "
                f"and only the newest {MOST_KEPT} and each file's last are kept"
            )
        self.world.rooms.load(self._kept[ticket])


@builtin("action_save_game")
def game_save(world: World, filename: str) -> None:
    """Save the instances, rooms and global variables, for `game_load` in this run."""
    ticket = world.part(SavedGames).save("/".join(locate(filename) or ()).lower())
    world.part(Files).write(filename, ticket.encode())


@builtin("action_load_game")
def game_load(world: World, filename: str) -> None:
    """Go back to a saved game once this event is over. Nothing happens if there is no such file."""
    if (content := world.part(Files).read(filename)) is None:
        world.console.notice(f"game_load finds no file {filename!r}, so the game goes on")
    else:
        world.part(SavedGames).load(content.decode("latin-1"), f"the file {filename!r}")


@builtin
def game_save_buffer(world: World, buffer: Value) -> None:
    """Like `game_save`, at a buffer's position."""
    buffer_write(world, buffer, STRING, world.part(SavedGames).save())


@builtin
def game_load_buffer(world: World, buffer: Value) -> None:
    """Like `game_load`, from a buffer's position."""
    world.part(SavedGames).load(buffer_read(world, buffer, STRING), "the buffer, at its position,")
