"""Calling built-ins as compiled GML does, without the compiler."""

from gmlike.engine.world import World
from gmlike.library.arguments import checked
from gmlike.library.registry import registry


class BuiltIns:
    """Every built-in function, variable and constant of one World, as attributes."""

    def __init__(self, target="html5", world=None):
        self.world = world or World(target=target)

    def __getattr__(self, name):
        known = registry()
        if name in known.constants:
            return known.constants[name]
        if name in known.variables:
            return known.variables[name].reader.function(self.world)
        entry = known.functions[name]
        context = {"world": [self.world], "self": [self.world.globals], None: []}[entry.context]
        return lambda *arguments: checked(entry)(*context, *arguments)

    def function(self, code):
        """A Python function as a GML one."""
        return self.world.functions.of(lambda self, *arguments: code(*arguments))
