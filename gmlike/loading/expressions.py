"""GML expressions that are typed while a game runs. They see its names, and may read its state but not change it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from gmlike.assets import Code
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.gml import resolved
from gmlike.gml.compiler import Compiler, analyse_later
from gmlike.gml.effects import Effect
from gmlike.gml.linking import TOO_DEEP, Linker
from gmlike.gml.syntax import tree
from gmlike.gml.units import Unit
from gmlike.loading.building import gather
from gmlike.values import Value

# Takes the World, and the instance that is `self`; without one, `self` is the globals.
Expression = Callable[[World, Instance | None], Value]


class Expressions:
    """Compiles expressions for the Worlds of one Program. Making one analyses all of the game's GML."""

    def __init__(self, world: World) -> None:
        self.program = program = world.program
        analysis = gather(world.game)
        names = analysis.surroundings
        # The names must mean the running game's own classes and functions.
        assets = {**names.assets, **{name: program.by_name[name] for name in analysis.classes}}
        functions = {name: program.functions[name] for name in names.functions}
        self._symbols = replace(analysis, surroundings=replace(names, assets=assets, functions=functions)).symbols
        self._compiler = Compiler.of(self._symbols)
        self._linker: Linker = program.compiled_globals["__source_map__"]

    def compile(self, text: str) -> Expression:
        """Raises GameError if the text is not one expression, or could change the game."""
        unit = Unit(Code(f"return {text}", "expression"), "routine", "the expression")
        signature, problems = analyse_later(unit, self._symbols)
        if problems:
            raise GameError(problems[0].message)
        body = [node for node in unit.root.body if not isinstance(node, tree.Comment)]
        if not (len(body) == 1 and isinstance(body[0], tree.Return) and body[0].value):
            raise GameError("this must be one expression, such as x > 100")
        if any(isinstance(node, (resolved.MethodValue, tree.Function)) for node in body[0].walk()):
            raise GameError("an expression here cannot define a function")
        if unit.root.parameters or signature.has_argument_list:
            raise GameError("an expression here has no arguments")
        if self._compiler.effects.of(body) > Effect.READS:
            raise GameError("this could change the game, so it is not run: leave out the call or the assignment")
        compiler = Compiler(
            self._compiler.traits, {**self._compiler.names, signature: "expression"}, self._compiler.effects
        )
        if (compiled := compiler.body_of(signature)) is None:
            raise GameError(TOO_DEEP)
        routine = self._linker.function_of(compiled)

        def evaluate(world: World, scope: Instance | None) -> Value:
            with world.playing:
                return routine(scope or world.globals)

        return evaluate
