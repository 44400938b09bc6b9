"""`game_save` and `game_load`. The saved state stays in memory; the file or buffer holds only a ticket (a key)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.engine.host.files import Files, locate
from gmlike.engine.world import World
from gmlike.errors import FatalError
from gmlike.library.buffers.access import buffer_read, buffer_write
from gmlike.library.buffers.memory import STRING
from gmlike.library.game import PlayerStats
from gmlike.library.legacy_scenery.tiles import TileIds
from gmlike.library.registry import builtin
from gmlike.values import Value
from gmlike.values.work import PROCESS, spend

if TYPE_CHECKING:
    from gmlike.engine.checkpoints import Checkpoint

# Without a bound, a game that saves on every step would fill the memory.
MAX_SAVES = 64


class SavedGames:
    """Checkpoints by ticket: the newest `MAX_SAVES`, plus the last one saved under each file name."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._count = 0
        self._checkpoints: dict[str, Checkpoint] = {}
        self._last_in_file: dict[str, str] = {}

    def save(self, file: str = "") -> str:
        """Take a checkpoint and return its ticket."""
        from gmlike.engine.checkpoints import Checkpoint

        world = self.world
        spend(len(world.roster.by_id) + 20, 30 * PROCESS)
        self._count += 1
        ticket = f"gmlike saved game {self._count}, step {world.clock.step}, seed {world.seed}, file {file!a}"
        self._checkpoints[ticket] = Checkpoint(world, [world.part(PlayerStats), world.part(TileIds)])
        self._last_in_file[file] = ticket
        for old in list(self._checkpoints)[:-MAX_SAVES]:
            if old not in self._last_in_file.values():
                del self._checkpoints[old]
        return ticket

    def load(self, ticket: Value, source: str) -> None:
        """Restore a checkpoint once this event is over. `source` names the file or buffer in the error message."""
        if ticket not in self._checkpoints:
            raise FatalError(
                f"{source} holds no game that gmlike can load: a saved game lasts for the run that saved it, "
                f"and only the newest {MAX_SAVES} and each file's last are kept"
            )
        self.world.rooms.load(self._checkpoints[ticket])


@builtin("action_save_game")
def game_save(world: World, filename: str) -> None:
    """Save the instances, rooms and global variables. The save can only be loaded during the same run."""
    ticket = world.part(SavedGames).save("/".join(locate(filename) or ()).lower())
    world.part(Files).write(filename, ticket.encode())


@builtin("action_load_game")
def game_load(world: World, filename: str) -> None:
    """Load a saved game once this event is over. If there is no such file, the game just continues."""
    if (content := world.part(Files).read(filename)) is None:
        world.console.notice(f"game_load finds no file {filename!r}, so nothing is loaded")
    else:
        world.part(SavedGames).load(content.decode("latin-1"), f"the file {filename!r}")


@builtin
def game_save_buffer(world: World, buffer: Value) -> None:
    """Like `game_save`, but writes to a buffer at its current position."""
    buffer_write(world, buffer, STRING, world.part(SavedGames).save())


@builtin
def game_load_buffer(world: World, buffer: Value) -> None:
    """Like `game_load`, but reads from a buffer at its current position."""
    world.part(SavedGames).load(buffer_read(world, buffer, STRING), "the buffer, at its position,")
