"""HTTP on a machine that is offline: every request fails, and none is sent. Sockets are out of scope."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.asynchronous import AsyncQueue
from gmlike.library.registry import builtin
from gmlike.values import Value

_ASYNC_HTTP = "event_7_62"


class HttpSettings:
    """The settings that a game can read back."""

    def __init__(self, world: World) -> None:
        self.timeout = 60000.0
        self.cross_origin = "anonymous"


def _fail(world: World, url: str) -> int:
    return world.part(AsyncQueue).answer(_ASYNC_HTTP, status=-1.0, http_status=0.0, url=url, result="")


@builtin(effect="stands in")
def http_get(world: World, url: str) -> int:
    """Sends nothing. At the end of this step, the Async HTTP event reports a failure."""
    return _fail(world, url)


@builtin(effect="stands in")
def http_get_file(world: World, url: str, local_target: str) -> int:
    """Sends nothing. At the end of this step, the Async HTTP event reports a failure."""
    return _fail(world, url)


@builtin(effect="stands in")
def http_post_string(world: World, url: str, string: str) -> int:
    """Sends nothing. At the end of this step, the Async HTTP event reports a failure."""
    return _fail(world, url)


@builtin(effect="stands in")
def http_request(world: World, url: str, method: str, header_map: Value, body: Value) -> int:
    """Sends nothing. At the end of this step, the Async HTTP event reports a failure."""
    return _fail(world, url)


@builtin(effect="reads")
def http_get_connect_timeout(world: World) -> float:
    """The timeout that was last set, in milliseconds; 60000 by default."""
    return world.part(HttpSettings).timeout


@builtin
def http_set_connect_timeout(world: World, connect_timeout_ms: float) -> None:
    """Store a timeout. A request still fails at once."""
    world.part(HttpSettings).timeout = connect_timeout_ms


@builtin(effect="reads")
def http_get_request_crossorigin(world: World) -> str:
    """The cross-origin type that was last set; "anonymous" by default."""
    return world.part(HttpSettings).cross_origin


@builtin
def http_set_request_crossorigin(world: World, origin_type: str) -> None:
    """Store a cross-origin type."""
    world.part(HttpSettings).cross_origin = origin_type


@builtin(effect="stands in")
def network_resolve(url: str) -> str:
    """Returns "", as when a name cannot be looked up. Games call it to find out whether they are online."""
    return ""


@builtin("network_set_timeout", effect="reads")
def network_set_config(*arguments: Value) -> None:
    """Does nothing, since no socket can be opened. Games call it as they start, long before they would connect."""
