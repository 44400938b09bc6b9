"""Which file each function, class and constant goes to.

Imports cannot form a cycle. Assets and constants import nothing of the game. Scripts import those and other scripts,
and scripts that need each other share a file. An object imports its parent, and refers to other objects by stand-ins.
"""

from __future__ import annotations

import ast
import functools
import graphlib
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

from gmlike.gml import resolved
from gmlike.gml.lowering import Module, python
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
        self.file_of: dict[Signature, PythonFile] = {}
        self.definitions: dict[Signature, ast.FunctionDef] = {}
        # The comments that go just above each function.
        self._preambles: dict[Signature, list[ast.stmt]] = {}
        # Each object's class by asset name; and for each file, the objects that it uses directly, not by stand-ins.
        self.classes: dict[str, Origin] = {}
        self.real_classes: defaultdict[PythonFile, set[str]] = defaultdict(set)

    def new_file(self, folder: str, name: str, docstring: str) -> PythonFile:
        """An empty module in a folder of the package."""
        self.files.append(file := PythonFile((folder, module_name(name, self._taken[folder])), docstring))
        return file

    def add(self, signature: Signature, home: PythonFile) -> None:
        """Translate a function, which will be defined at the top level of `home` unless it is a method."""
        self._keep_comments(signature)
        self.file_of[signature] = home
        self.definitions[signature] = self.translation.define(signature)

    def drop_if_empty(self, root: Signature) -> None:
        """Leave out the top level of a script that only declares things."""
        body = self.definitions[root].body
        if root.unit.role == "script" and all(isinstance(s, ast.Pass) or python.is_comment(s) for s in body):
            del self.definitions[root], self.file_of[root]

    def _keep_comments(self, signature: Signature) -> None:
        """For each function defined inside this one, move the comments above it so that they stay with it."""
        scripts = self.translation.symbols.functions.values() if signature.is_root else ()
        declared = {s.node.at: s for s in scripts if isinstance(s, Signature) and s.unit is signature.unit}
        pending: list[tree.Comment] = []
        for node in list(signature.node.body):
            match node:
                case tree.Comment(own_line=True) if not node.text.startswith("#"):
                    pending.append(node)
                    continue
                case tree.Assign(value=resolved.MethodValue(function=function)):
                    self._move_comments(pending, signature, function)
                case tree.Block(body=[]) if node.at in declared:
                    self._move_comments(pending, signature, declared[node.at])
            pending = []

    def _move_comments(self, comments: list[tree.Comment], source: Signature, destination: Signature) -> None:
        self._preambles[destination] = self.translation.comments(comments, source)
        source.node.body = [node for node in source.node.body if node not in comments]

    def break_import_cycles(self) -> None:
        """Move functions between files until the imports have no cycle."""
        keys = self.module.keys_by_name()
        uses = {
            signature: [
                key
                for n in ast.walk(d)
                if isinstance(n, ast.Name) and isinstance(key := keys.get(n.id), Signature) and key in self.file_of
            ]
            for signature, d in self.definitions.items()
        }
        shared: PythonFile | None = None
        pending = list(uses)
        while pending:
            user = pending.pop()
            for used in uses[user]:
                if self.file_of[used] is not self.file_of[user] and self.file_of[used].path[0] != "scripts":
                    shared = shared or self.new_file("scripts", "shared", "Functions that several objects use.")
                    self.file_of[used] = shared
                    pending += [used, *(signature for signature in uses if used in uses[signature])]
        while cycle := self._find_cycle(uses):
            kept = min(cycle, key=self.files.index)
            kept.docstring = "Scripts that call each other."
            self.file_of |= {signature: kept for signature, home in self.file_of.items() if home in cycle}

    def _find_cycle(self, uses: dict[Signature, list[Signature]]) -> list[PythonFile]:
        graph: graphlib.TopologicalSorter[PythonFile] = graphlib.TopologicalSorter()
        for user, used in uses.items():
            graph.add(self.file_of[user], *(self.file_of[u] for u in used if self.file_of[u] is not self.file_of[user]))
        try:
            graph.prepare()
        except graphlib.CycleError as error:
            return list(error.args[1])
        return []

    def place_functions(self, methods: set[Signature]) -> None:
        """Put every function but the methods into its file, under a name that is free there."""
        shows_names = self.translation.symbols.mentioned.intersection(_SHOWS_NAMES)
        taken: defaultdict[PythonFile, set[str]] = defaultdict(set)
        for signature, definition in self.definitions.items():
            taken[self.file_of[signature]] |= python.names_in(definition) - self.module.global_names
        for origin in self.classes.values():
            taken[next(file for file in self.files if file.path == origin.module)].add(origin.name)
        for signature, definition in self.definitions.items():
            if signature in methods:
                continue
            home = self.file_of[signature]
            name = definition.name = free_name(self._wanted_name(signature), taken[home])
            name_is_visible = signature.node.is_declaration or signature.unit.role == "function" or shows_names
            if name_is_visible and gml_name(name) != signature.name:
                naming = self.module.call(functions.named, python.constant(signature.name))
                definition.decorator_list.insert(0, naming)
            home.body += [*self._preambles.get(signature, ()), definition]

    @staticmethod
    def _wanted_name(signature: Signature) -> str:
        unit = signature.unit
        if signature.is_function or (unit.role == "event" and not unit.event):
            return python_name(identifier(signature.name))
        if unit.role == "script":
            return "at_game_start"
        # "the creation code of obj_door in rm_cave"
        what, _, whose = unit.name.removeprefix("the ").partition(" in ")[0].partition(" of ")
        return identifier(f"{whose}_{what}" if " in " in unit.name or unit.event else what).lower()

    def origin(self, signature: Signature) -> Origin:
        """Where a function is."""
        return Origin(self.file_of[signature].path, self.definitions[signature].name)

    def write_constants(self) -> None:
        """Define the macros and enums, and make the code reach members through their enum."""
        constants, keys = self.translation.constants, self.module.keys_by_name()
        for name, folded in constants.folded.items():
            self.constants.body.append(python.assign(self.module.bind(name, name, folded.value), folded.expression))
        self.constants.body += [constants.enum_class(name) for name in constants.symbols.enums]
        for definition in self.definitions.values():
            _GlobalRewriter(self.module, keys).visit(definition)

    def render(self) -> dict[str, str]:
        """Every file's text, by its path in the ported folder."""
        keys = self.module.keys_by_name()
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
        init_files = {path.as_posix(): "" for path in sorted(packages)}
        return init_files | {file.file.as_posix(): text for file, text in texts.items()}

    def _origin_of(
        self, file: PythonFile, keys: dict[str, Hashable], stand_ins: dict[Origin, tuple[str, str]], name: str
    ) -> Origin:
        key = keys[name]
        if isinstance(key, Signature) and key in self.file_of:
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
            f'"""{self.assets.docstring}"""\n',
            "import pathlib\n",
            "import gmlike.runtime\n",
            f"{game} = gmlike.runtime.GameAssets(pathlib.Path(__file__).parents[1])",
        ]
        for kind in ("object", "asset", "function"):
            named = sorted((origin.name, name) for origin, (how, name) in stand_ins.items() if how == kind)
            lines += ["", *(f"{variable} = {game}.{kind}({name!r})" for variable, name in named)]
        return "\n".join(lines) + "\n"


class _GlobalRewriter(ast.NodeTransformer):
    """Spells an enum's member as an attribute, and a built-in used as a value as a call."""

    def __init__(self, module: Module, keys: dict[str, Hashable]) -> None:
        self.module, self.keys = module, keys

    def visit_Name(self, node: ast.Name) -> ast.expr:
        match self.keys.get(node.id):
            case str(key) if "." in key:
                enum, _, member = key.partition(".")
                enum_class = python.name(self.module.name_for(("enum", enum), python_name(enum)))
                return python.attribute(enum_class, python_name(member))
            case (Builtin() as entry, _):
                return self.module.call(functions.built_in, python.constant(entry.name))
        return node
