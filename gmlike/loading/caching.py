"""Starting a large game from the user's cache, without parsing its GML again."""

from __future__ import annotations

import pickle
from dataclasses import fields, replace

from gmlike.cache import open_cache
from gmlike.engine.instance import ObjectType
from gmlike.engine.tables.program import Program
from gmlike.errors import Problem, said_once
from gmlike.exact_maths import current_maths
from gmlike.gml.caching import CachedBodies, source_of
from gmlike.gml.compiler import compile_settings
from gmlike.gml.linking import Linker
from gmlike.gml.outline import Outline, outline_of
from gmlike.library.registry import registry
from gmlike.loading.building import Analysis
from gmlike.progress import tracked

# A game with less GML than this compiles about as fast as the cache is read.
MIN_CHARACTERS = 30_000


def notices_of(analysis: Analysis) -> tuple[Problem, ...]:
    """What is printed whenever the game starts."""
    return *analysis.notices(), *said_once(analysis.symbols.probable_typos)


def _is_worth_caching(analysis: Analysis) -> bool:
    # The key cannot hold Python that is not gmlike's: a game's own, or a built-in that its host has added.
    if analysis.imported or sum(len(unit.code.text) for unit in analysis.units) < MIN_CHARACTERS:
        return False
    library = registry()
    entries = [*library.functions.values(), *(variable.reader for variable in library.variables.values())]
    return all(entry.module.startswith("gmlike.") for entry in entries)


def _key(analysis: Analysis) -> bytes:
    """All that goes into a game's outline, its functions' sources and its notices."""
    game, surroundings = analysis.game, analysis.surroundings
    units = [(unit.code, unit.role, unit.name, unit.owner, unit.event) for unit in analysis.units]
    assets = [
        (name, asset.__number__) if isinstance(asset, ObjectType) else (name, asset.kind, asset.index)
        for name, asset in surroundings.assets.items()
    ]
    others = [getattr(surroundings, field.name) for field in fields(surroundings) if field.name != "assets"]
    others = [sorted(value, key=repr) if isinstance(value, frozenset) else value for value in others]
    # An enum's value may be worked out with a built-in.
    library = registry().constants, registry().enums, current_maths()
    noticed = game.problems, game.native_results, game.extensions, game.extension_details
    return ascii(("game", units, assets, others, library, noticed)).encode()


def _analysed(analysis: Analysis) -> tuple[Outline, dict[str, bytes], tuple[Problem, ...]]:
    compiler = analysis.compiler()
    outline = outline_of(analysis.symbols, compiler.names)
    functions = [*zip(compiler.names, outline.headers, strict=True)]
    sources = {head.name: source_of(each, head, compiler) for each, head in tracked(functions, "Compiling GML")}
    return outline, sources, notices_of(analysis)


def lazy_program(analysis: Analysis) -> tuple[Program, tuple[Problem, ...]]:
    """A game's Program, whose functions are compiled as they are called, and its notices. Or else CompileError."""
    if not _is_worth_caching(analysis) or (cache := open_cache()) is None:
        return analysis.program(at_once=False), notices_of(analysis)
    with compile_settings():
        if stored := cache.get(key := _key(analysis)):
            outline, sources, notices = pickle.loads(stored)
        else:
            # Analyse copies, so that the trees are freed before the collector runs again.
            outline, sources, notices = _analysed(replace(analysis, units=[replace(unit) for unit in analysis.units]))
            cache.put(key, pickle.dumps((outline, sources, notices)))
        bodies = CachedBodies(cache, sources, analysis.surroundings.assets)
        return analysis.assemble(outline, Linker(outline.headers, analysis.units, bodies)), notices
