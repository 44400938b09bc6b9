"""Writing a game's GML as Python."""

from gmlike.porting.code.games import PortedCode, port_game
from gmlike.porting.code.scripts import port_script

__all__ = ["PortedCode", "port_game", "port_script"]
