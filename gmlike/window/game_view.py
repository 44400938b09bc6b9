"""The view in gmlike's own window: a WorldView with a help line and the debugger."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import arcade

from gmlike.assets import Event, EventType
from gmlike.assets.keys import ESCAPE
from gmlike.session import LiveInput, Session
from gmlike.window.compositor import QUIT_HINT, Compositor
from gmlike.window.debug_input import DebugInput
from gmlike.window.debugger.bindings import Action, Bindings
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.view import View
from gmlike.window.world_view import WorldView

CLOSE_HINT = "Close the window to quit."
_ESCAPE_EVENTS = [Event(kind, ESCAPE) for kind in (EventType.KEY, EventType.KEY_PRESS, EventType.KEY_RELEASE)]


class GameView(WorldView):
    """Starts paused. Input goes through the session, which records it, and ignores it while a script is playing."""

    def __init__(self, session: Session, window: arcade.Window, *, bare: bool) -> None:
        session.live_input = LiveInput()
        super().__init__(session, window)
        self.paused = True
        # Whether the next frame would differ from the last. The window clears it.
        self.is_outdated = True
        # A key that whoever opened the window has added.
        self.extra_hint = ""
        self._bare = bare
        self._debug: DebugInput | None = None
        # Once set it stays so, even if the game is rewound or reloaded.
        self._game_reads_escape = False

    def add_debugger(self, bindings: Bindings, make_debugger: Callable[[], Debugger]) -> DebugInput:
        """Prepare for a debugger, and return the handlers that must see the window's input first."""
        self._debug = DebugInput(bindings, make_debugger, self._pointer_in_frame)
        return self._debug

    @property
    def escape_quits(self) -> bool:
        """Whether Esc closes the window. If not, it goes to the game, which a script's input would prevent."""
        world = self.world
        self._game_reads_escape = self._game_reads_escape or (
            world.keyboard.was_asked_for_escape
            or world.keyboard.mapping.get(ESCAPE, ESCAPE) != ESCAPE
            or any(map(world.roster.listeners.get, _ESCAPE_EVENTS))
            or (self._debug is not None and self._debug.bindings.game_uses_escape)
        )
        return not self._bare and (self._session.player is not None or not self._game_reads_escape)

    @property
    def hint(self) -> str:
        """What the help line says of the window's own keys."""
        leaving = QUIT_HINT if self.escape_quits else CLOSE_HINT
        key = self._debug and self._debug.bindings.names[Action.HELP]
        return "   ".join(filter(None, (self.extra_hint, f"{key} lists the keys." if key else "", leaving)))

    @property
    def compositor(self) -> Compositor:
        """What lays out the window. A reloaded game has a new one."""
        return self._compositor

    @property
    def debugger(self) -> Debugger | None:
        """The debugger, if it has been started."""
        return self._debug.view.debugger if self._debug and self._debug.view else None

    @property
    def debug_view(self) -> View | None:
        """The debugger's view, while it is open."""
        return self._debug.view if self._debug and self.debugger and self.debugger.is_open else None

    def _play_for(self, seconds: float) -> None:
        session, debugger, played = self._session, self.debugger, self._session.played
        if self._debug and debugger:
            self._debug.repeat(seconds)
            self.is_outdated |= debugger.tick(seconds) and (not debugger.is_playing or self._compositor.has_new_picture)
            self.is_outdated |= self._debug.had_input or (debugger.is_open and session.played != played)
            self._debug.had_input = False
        else:
            super()._play_for(seconds)
            self.is_outdated |= session.played > played and self._compositor.has_new_picture

    def _keep_picture(self) -> None:
        if self.debug_view is None:
            super()._keep_picture()

    def _is_silent(self) -> bool:
        return super()._is_silent() or (self.debugger is not None and not self.debugger.is_playing)

    def _borrowing_gl(self) -> AbstractContextManager[None]:
        # Nobody else draws in this window, and saving the state would add a twentieth to a frame.
        return nullcontext()

    def _compose_frame(self, width: int, height: int, *, backdrop: bool) -> None:
        # The debugger may have replaced the World outside `on_update`, as it finishes a reload before closing.
        if self.world is not self._compositor.world:
            self._attach_world()
        if view := self.debug_view:
            view.escape_quits = self.escape_quits
            view.compose(self._compositor, width, height)
            return
        self._compositor.hint, self._compositor.shows_help = self.hint, not self._bare
        super()._compose_frame(width, height, backdrop=backdrop)
        if self._debug and self._debug.view:
            self._debug.view.compose_messages(self._compositor, width, height)

    def on_resize(self, width: int, height: int) -> None:
        self.is_outdated = True

    def on_expose(self) -> None:
        self.is_outdated = True
