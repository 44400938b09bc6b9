"""Which file each function, class and constant goes to.

Imports cannot form a cycle: assets and constants import nothing of the game, scripts import those and other scripts
(any that need each other share a file), and an object imports its parent but knows other objects by stand-ins.
"""

from __future__ import annotations

import ast
import functools
import graphlib
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

from gmlike.gml import resolved
from gmlike.gml.lowering import python
from gmlike.gml.lowering.writer import identifier
from gmlike.gml.resolved import PythonFunction, Signature
from gmlike.gml.runtime import functions
from gmlike.gml.syntax import tree
from gmlike.library.registry import Builtin
from gmlike.porting.code.files import Origin, PythonFile, free_name, library_origin, module_name, render
from gmlike.porting.code.translation import Translation
from gmlike.values import gml_name, python_name

_SHOWS_NAMES = ("instanceof", "script_get_name")


class Layout:
    """The files of a port."""

    def __init__(self, translation: Translation) -> None:
        self.translation, self.module = translation, translation.module
        self.files: list[PythonFile] = []
        self._taken: defaultdict[str, set[str]] = defaultdict(set)
        self.assets = PythonFile(("assets",), "The game's assets, and stand-ins for its objects.")
        self.constants = PythonFile(("constants",), "The game's macros and enums.")
        self.homes: dict[Signature, PythonFile] = {}
        self.definitions: dict[Signature, ast.FunctionDef] = {}
        # What goes just above a function: the comments that stood there.
        self._preambles: dict[Signature, list[ast.stmt]] = {}
        # Objects whose real class a file may use, by asset name, and every class by the same.
        self.classes: dict[str, Origin] = {}
        self.real_classes: defaultdict[PythonFile, set[str]] = defaultdict(set)

    def new_file(self, folder: str, name: str, about: str) -> PythonFile:
        """An empty module in a folder of the package."""
        self.files.append(file := PythonFile((folder, module_name(name, self._taken[folder])), about))
        return file

    def add(self, signature: Signature, home: PythonFile) -> ast.FunctionDef:
        """Translate a function, which will be defined at the top of `home` unless it is a method."""
        self.homes[signature] = home
        self.definitions[signature] = self.translation.define(signature)
        return self.definitions[signature]

    def drop_if_empty(self, root: Signature) -> None:
        """Leave out the top level of a script that only declares things."""
        body = self.definitions[root].body
        if root.unit.role == "script" and all(isinstance(s, ast.Pass) or python.is_comment(s) for s in body):
            del self.definitions[root], self.homes[root]

    def keep_comments(self, signature: Signature) -> None:
        """Let the comments above a function that is defined inside this one go with it."""
        scripts = self.translation.symbols.functions.values() if signature.is_root else ()
        declared = {s.node.at: s for s in scripts if isinstance(s, Signature) and s.unit is signature.unit}
        waiting: list[tree.Comment] = []
        for node in list(signature.node.body):
            match node:
                case tree.Comment(own_line=True) if not node.text.startswith("#"):
                    waiting.append(node)
                    continue
                case tree.Assign(value=resolved.MethodValue(function=function)):
                    self._move_comments(waiting, signature, function)
                case tree.Block(body=[]) if node.at in declared:
                    self._move_comments(waiting, signature, declared[node.at])
            waiting = []

    def _move_comments(self, comments: list[tree.Comment], source: Signature, destination: Signature) -> None:
        self._preambles[destination] = self.translation.comments(comments, source)
        source.node.body = [node for node in source.node.body if node not in comments]

    def _keys(self) -> dict[str, Hashable]:
        return {name: key for key, name in self.module.names.items()}

    def settle_homes(self) -> None:
        """Move functions until imports run one way only."""
        keys = self._keys()
        uses = {
            signature: [
                key
                for n in ast.walk(d)
                if isinstance(n, ast.Name) and isinstance(key := keys.get(n.id), Signature) and key in self.homes
            ]
            for signature, d in self.definitions.items()
        }
        shared: PythonFile | None = None
        waiting = list(uses)
        while waiting:
            user = waiting.pop()
            for used in uses[user]:
                if self.homes[used] is not self.homes[user] and self.homes[used].path[0] != "scripts":
                    shared = shared or self.new_file("scripts", "shared", "Functions that several objects use.")
                    self.homes[used] = shared
                    waiting += [used, *(signature for signature in uses if used in uses[signature])]
        while cycle := self._find_cycle(uses):
            kept = min(cycle, key=self.files.index)
            kept.about = "Scripts that call each other."
            self.homes |= {signature: kept for signature, home in self.homes.items() if home in cycle}

    def _find_cycle(self, uses: dict[Signature, list[Signature]]) -> list[PythonFile]:
        graph: graphlib.TopologicalSorter[PythonFile] = graphlib.TopologicalSorter()
        for user, used in uses.items():
            graph.add(self.homes[user], *(self.homes[u] for u in used if self.homes[u] is not self.homes[user]))
        try:
            graph.prepare()
        except graphlib.CycleError as error:
            return list(error.args[1])
        return []

    def place_functions(self, methods: set[Signature]) -> None:
        """Put every function but the methods into its file, under a name that is free there."""
        mentioned = self.translation.symbols.mentioned
        taken: defaultdict[PythonFile, set[str]] = defaultdict(set)
        for signature, definition in self.definitions.items():
            taken[self.homes[signature]] |= _local_names(definition, self.module.global_names)
        for origin in self.classes.values():
            taken[next(file for file in self.files if file.path == origin.module)].add(origin.name)
        for signature, definition in self.definitions.items():
            if signature in methods:
                continue
            home = self.homes[signature]
            name = definition.name = free_name(self._wanted_name(signature), taken[home])
            is_seen = (
                signature.node.is_declaration
                or signature.unit.role == "function"
                or mentioned.intersection(_SHOWS_NAMES)
            )
            if is_seen and gml_name(name) != signature.name:
                naming = python.call(self.module.helper(functions.named), python.constant(signature.name))
                definition.decorator_list.insert(0, naming)
            home.body += [*self._preambles.get(signature, ()), definition]

    @staticmethod
    def _wanted_name(signature: Signature) -> str:
        unit = signature.unit
        if not signature.is_root or unit.role == "function" or (unit.role == "event" and not unit.event):
            return python_name(identifier(signature.name))
        if unit.role == "script":
            return "at_game_start"
        # "the creation code of obj_door in rm_cave"
        what, _, whose = unit.name.removeprefix("the ").partition(" in ")[0].partition(" of ")
        return identifier(f"{whose}_{what}" if " in " in unit.name or unit.event else what).lower()

    def origin(self, signature: Signature) -> Origin:
        """Where a function is."""
        return Origin(self.homes[signature].path, self.definitions[signature].name)

    def write_constants(self) -> None:
        """Define the macros and enums, and make the code reach members through their enum."""
        constants, keys = self.translation.constants, self._keys()
        for name, folded in constants.folded.items():
            self.constants.body.append(python.assign(self.module.refer(name, name, folded.value), folded.expression))
        self.constants.body += [constants.enum_class(name) for name in constants.symbols.enums]
        for definition in self.definitions.values():
            _Members(self, keys).visit(definition)

    def render(self) -> dict[str, str]:
        """Every file's text, by its path in the ported folder."""
        keys = self._keys()
        stand_ins: dict[Origin, tuple[str, str]] = {}
        texts = {}
        for file in (*self.files, self.constants):
            if file.body:
                texts[file] = render(file, self.module, functools.partial(self._origin_of, file, keys, stand_ins))
        if stand_ins:
            texts[self.assets] = self._render_assets(stand_ins)
        packages = {
            Path("game", *file.path[:depth], "__init__.py") for file in texts for depth in range(len(file.path))
        }
        return {path.as_posix(): "" for path in sorted(packages)} | {
            f.file.as_posix(): text for f, text in texts.items()
        }

    def _origin_of(
        self, file: PythonFile, keys: dict[str, Hashable], stand_ins: dict[Origin, tuple[str, str]], name: str
    ) -> Origin:
        key = keys[name]
        if isinstance(key, Signature) and key in self.homes:
            return self.origin(key)
        if (isinstance(key, tuple) and key[0] == "enum") or key in self.translation.constants.folded:
            return Origin(self.constants.path, name)
        assets = self.translation.symbols.surroundings.assets
        if isinstance(key, str) and key in self.real_classes[file]:
            return self.classes[key]
        if isinstance(key, (Signature, PythonFunction)):
            how = "function", key.name
        elif isinstance(key, str) and key in assets:
            how = "object" if isinstance(assets[key], type) else "asset", key
        else:
            origin = library_origin(key)
            assert origin is not None, key
            return origin
        stand_ins[origin := Origin(self.assets.path, name)] = how
        return origin

    def _render_assets(self, stand_ins: dict[Origin, tuple[str, str]]) -> str:
        game = free_name("game", {origin.name for origin in stand_ins})
        lines = [
            f'"""{self.assets.about}"""\n',
            "import pathlib\n",
            "import gmlike.runtime\n",
            f"{game} = gmlike.runtime.GameAssets(pathlib.Path(__file__).parents[1])",
        ]
        for kind in ("object", "asset", "function"):
            named = sorted((origin.name, name) for origin, (how, name) in stand_ins.items() if how == kind)
            lines += ["", *(f"{variable} = {game}.{kind}({name!r})" for variable, name in named)]
        return "\n".join(lines) + "\n"


class _Members(ast.NodeTransformer):
    """Spells an enum's member as an attribute, and a built-in used as a value as a call."""

    def __init__(self, layout: Layout, keys: dict[str, Hashable]) -> None:
        self.module, self.keys = layout.module, keys

    def visit_Name(self, node: ast.Name) -> ast.expr:
        match self.keys.get(node.id):
            case str(key) if "." in key:
                enum, _, member = key.partition(".")
                return python.attribute(
                    python.name(self.module.name_for(("enum", enum), python_name(enum))), python_name(member)
                )
            case (Builtin() as entry, _):
                return python.call(self.module.helper(functions.built_in), python.constant(entry.name))
        return node


def _local_names(definition: ast.FunctionDef, global_names: set[str]) -> set[str]:
    nodes = [node for node in ast.walk(definition) if isinstance(node, (ast.Name, ast.arg))]
    return {node.id if isinstance(node, ast.Name) else node.arg for node in nodes} - global_names
