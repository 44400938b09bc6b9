"""Running a game's shaders: their source is translated to GLSL 3.30, and the driver compiles it."""

from gmlike.window.shaders.attributes import Attribute
from gmlike.window.shaders.programs import Program, Programs

__all__ = ["Attribute", "Program", "Programs"]
