"""Which file each function, class and constant goes to. Each script and each object has a module of its own."""

from __future__ import annotations

import ast
import functools
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

from gmlike.gml.lowering import python
from gmlike.gml.lowering.writer import identifier
from gmlike.gml.resolved import PythonFunction, Signature
from gmlike.gml.runtime import functions
from gmlike.library.registry import Builtin
from gmlike.porting.code.class_bodies import ClassBodies
from gmlike.porting.code.files import (
    FUTURE_IMPORT,
    Origin,
    PythonFile,
    free_name,
    globals_used,
    library_origin,
    module_name,
    render,
)
from gmlike.porting.code.imports import OBJECTS, Imports
from gmlike.porting.code.translation import Translation
from gmlike.values import gml_name, python_name

_SHOWS_NAMES = ("instanceof", "script_get_name")


class Layout:
    """The files of a port."""

    def __init__(self, translation: Translation) -> None:
        self.translation, self.module = translation, translation.module
        self.bodies = ClassBodies(translation)
        self.files: list[PythonFile] = []
        self._taken: defaultdict[str, set[str]] = defaultdict(set)
        self.assets = PythonFile(("assets",), "The game's sprites, sounds, rooms and other assets.")
        self.constants = PythonFile(("constants",), "The game's macros and enums.")
        self.state = PythonFile(("state",), "The types of the game's global variables.")
        self.file_of: dict[Signature, PythonFile] = {}
        # The name at a file's top level of each function that is not a method, and of each constructor's class.
        self.names: dict[Signature, str] = {}
        self._wanted: dict[Signature, str] = {}
        # Each object's class by asset name.
        self.classes: dict[str, Origin] = {}

    def new_file(self, folder: str, name: str, docstring: str) -> PythonFile:
        """An empty module in a folder of the package."""
        self.files.append(file := PythonFile((folder, module_name(name, self._taken[folder])), docstring))
        return file

    def add(self, signature: Signature, home: PythonFile, root_name: str = "") -> None:
        """Give a function its file. `root_name` is for a unit's own code, if that has no name in GML."""
        body, role = self.translation.definitions[signature].body, signature.unit.role
        if signature.is_root and role == "script":
            # The top level of a script that only declares things is left out.
            if all(isinstance(statement, ast.Pass) or python.is_comment(statement) for statement in body):
                return
            root_name = "at_game_start"
        self.file_of[signature] = home
        is_named = signature.is_function or not root_name
        self._wanted[signature] = (
            python_name(identifier(signature.name)) if is_named else identifier(root_name).lower().lstrip("_")
        )

    def place_functions(self) -> None:
        """Put every function but the methods into its file, under a name that is free there."""
        translation, classes = self.translation, self.translation.classes
        shows_names = translation.symbols.mentioned.intersection(_SHOWS_NAMES)
        taken: defaultdict[tuple[str, ...] | str, set[str]] = defaultdict(lambda: {FUTURE_IMPORT})
        for signature, file in self.file_of.items():
            taken[file.path] |= python.names_in(translation.definitions[signature]) - self.module.global_names
        for origin in self.classes.values():
            taken[origin.module].add(origin.name)
        for signature in self._in_order():
            home, definition = self.file_of[signature], translation.definitions[signature]
            if signature in classes.methods and signature not in classes.constructors:
                is_renamed = gml_name(classes.methods[signature].name) != signature.name
                if shows_names and is_renamed and signature.is_function:
                    definition.decorator_list.insert(0, self._naming(signature))
                continue
            name = self.names[signature] = free_name(self._wanted[signature], taken[home.path])
            if signature in classes.constructors:
                written = self.bodies.of_constructor(signature, name)
            else:
                definition.name, written = name, definition
                home.body += translation.comments(signature)
            name_is_visible = signature.node.is_declaration or signature.unit.role == "function" or shows_names
            if name_is_visible and gml_name(name) != signature.name:
                assert isinstance(written, (ast.ClassDef, ast.FunctionDef))
                written.decorator_list.insert(0, self._naming(signature))
            home.body.append(written)

    def _naming(self, signature: Signature) -> ast.expr:
        return self.module.call(functions.named, python.constant(signature.name))

    def _in_order(self) -> list[Signature]:
        """The functions in the order of the GML, but with each class after its base."""
        frames, constructors = self.translation.types.heap.frames, self.translation.classes.constructors
        ordered: dict[Signature, None] = {}
        for signature in self.file_of:
            lineage = (
                [each.function for each in frames[signature].owner.ancestors()] if signature in constructors else []
            )
            ordered |= dict.fromkeys([*filter(None, reversed(lineage)), signature])
        return list(ordered)

    def origin(self, signature: Signature) -> Origin:
        """Where a function, or a constructor's class, is."""
        return Origin(self.file_of[signature].path, self.names[signature])

    def write_constants(self) -> None:
        """Define the macros and enums."""
        constants = self.translation.constants
        for name, folded in constants.folded.items():
            self.constants.body.append(python.assign(self.module.bind(name, name, folded.value), folded.expression))
        self.constants.body += [constants.enum_class(name) for name in constants.symbols.enums]

    def spell_globals(self, file: PythonFile) -> None:
        """Make a finished file reach an enum's members, and any methods that it names, through their classes."""
        rewriter = _GlobalRewriter(self.translation, self._keys)
        file.body = [rewriter.visit(statement) for statement in file.body]

    @functools.cached_property
    def _keys(self) -> dict[str, Hashable]:
        return self.module.keys_by_name()

    def render(self) -> dict[str, str]:
        """Every file's text, by its path in the ported folder."""
        if self.translation.annotations.has_globals:
            self.state.body = self.bodies.of_globals()
        files = [file for file in (*self.files, self.constants, self.state) if file.body]
        for file in files:
            self.spell_globals(file)
        keys = self.module.keys_by_name()
        stand_ins: dict[Origin, tuple[str, str]] = {}
        find = functools.cache(lambda name: self._origin_of(keys[name], name, stand_ins))
        needed = {file.path: [find(name) for name in sorted(globals_used(file, self.module)[1])] for file in files}
        imports = Imports(
            {
                path: [each.module for each in origins if isinstance(each.module, tuple)]
                for path, origins in needed.items()
            },
            {file.path: set(map(find, _base_names(file))) for file in files},
            set(self.classes.values()),
        )

        def origin_of(file: PythonFile, name: str, is_needed: bool) -> Origin:
            return imports.route(file.path, find(name)) if is_needed else find(name)

        texts = {file: render(file, self.module, functools.partial(origin_of, file)) for file in files}
        if stand_ins:
            texts[self.assets] = self._render_assets(stand_ins)
        return self._packages(list(texts), imports) | {file.file.as_posix(): text for file, text in texts.items()}

    def _packages(self, files: list[PythonFile], imports: Imports) -> dict[str, str]:
        """The `__init__.py` of each package."""
        exports: dict[tuple[str, ...], list[tuple[str, str]]] = {
            file.path[:depth]: [] for file in files for depth in range(len(file.path))
        }
        if self.classes:
            exports[()].append(("", OBJECTS))
            exports[OBJECTS,] += [(origin.module[1], origin.name) for origin in self.classes.values()]
        for folder, name in sorted(imports.loaded_by_package):
            exports[folder,].append(("", name))
        texts = {}
        for package, names in sorted(exports.items()):
            lines = [f"from .{source} import {name}" for source, name in names]
            lines += [f"\n__all__ = {sorted(name for _, name in names)}"] if names else []
            texts[Path("game", *package, "__init__.py").as_posix()] = "".join(f"{line}\n" for line in lines)
        return texts

    def _origin_of(self, key: Hashable, name: str, stand_ins: dict[Origin, tuple[str, str]]) -> Origin:
        if isinstance(key, Signature) and key in self.file_of:
            return self.origin(key)
        if (
            not isinstance(key, Origin) and isinstance(key, tuple) and key[0] == "enum"
        ) or key in self.translation.constants.folded:
            return Origin(self.constants.path, name)
        assets = self.translation.symbols.surroundings.assets
        if isinstance(key, str) and key in self.classes:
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
        names, assets = {origin.name for origin in stand_ins}, self.translation.symbols.surroundings.assets
        game, runtime, pathlib = (free_name(name, names) for name in ("game", "runtime", "pathlib"))
        lines = [
            f'"""{self.assets.docstring}"""\n',
            "import pathlib" + ("\n" if pathlib == "pathlib" else f" as {pathlib}\n"),
            "from gmlike import runtime" + ("\n" if runtime == "runtime" else f" as {runtime}\n"),
            f"{game} = {runtime}.GameAssets({pathlib}.Path(__file__).parents[1])",
        ]
        for kind in ("object", "asset", "function"):
            lines.append("")
            for variable, name in sorted(
                (origin.name, name) for origin, (how, name) in stand_ins.items() if how == kind
            ):
                # A type checker cannot see the variables of an object that is still GML.
                sort = type(assets[name]).__name__ if kind == "asset" else "Value"
                annotation = "" if kind == "function" else f": {runtime}.{sort}"
                lines.append(f"{variable}{annotation} = {game}.{kind}({name!r})")
        return "\n".join(lines) + "\n"


def _base_names(file: PythonFile) -> list[str]:
    classes = (statement for statement in file.body if isinstance(statement, ast.ClassDef))
    return [base.id for each in classes for base in each.bases if isinstance(base, ast.Name)]


class _GlobalRewriter(ast.NodeTransformer):
    """Spells an enum's member or a method as an attribute, and a built-in used as a value as a call."""

    def __init__(self, translation: Translation, keys: dict[str, Hashable]) -> None:
        self.module, self.keys = translation.module, keys
        self.assets = translation.symbols.surroundings.assets
        self.classes, self.annotations = translation.classes, translation.annotations

    def visit_Name(self, node: ast.Name) -> ast.expr:
        match None if python.info(node).is_class_attribute else self.keys.get(node.id):
            case str(key) if "." in key and key not in self.assets:
                enum, _, member = key.partition(".")
                enum_class = python.name(self.module.name_for(("enum", enum), python_name(enum)))
                return python.attribute(enum_class, python_name(member))
            case Signature() as function if (
                function in self.classes.methods and function not in self.classes.constructors
            ):
                owner, name = self.classes.methods[function]
                return python.attribute(python.name(self.annotations.of_owner(owner)), name)
            case (Builtin() as entry, _):
                return self.module.call(functions.built_in, python.constant(entry.name))
        return node
