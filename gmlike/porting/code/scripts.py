"""Porting one script by itself, with no game to say what its names mean."""

from __future__ import annotations

import itertools
import re
import types
from pathlib import Path

from gmlike.assets import Code
from gmlike.engine.instance import Instance
from gmlike.gml.compiler import analyse, compile_settings, compile_units
from gmlike.gml.lowering import python
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Surroundings
from gmlike.gml.syntax.lexer import lex
from gmlike.gml.units import Unit
from gmlike.porting.code.files import Origin, PythonFile, library_origin, render
from gmlike.porting.code.layout import Layout
from gmlike.porting.code.printing import run_ruff
from gmlike.porting.code.translation import Translation
from gmlike.profile import Profile

# How GameMaker's users name their objects.
_OBJECT_NAME = re.compile(r"(obj|Obj|object|par|o)_\w+|(obj|Obj|o|par)[A-Z]\w*|Object[0-9]+")


def _units(code: Code, profile: Profile) -> list[Unit]:
    """A file that declares no functions is treated as an event's code, or as a script from before 2.3."""
    tokens = lex(code, profile.dialect).tokens
    declares = profile.dialect == "2.3" and any(
        token[:2] == ("name", "function") and token.starts_line and following.kind == "name"
        for token, following in itertools.pairwise(tokens)
    )
    takes_arguments = any(token.kind == "name" and token.value.startswith("argument") for token in tokens)
    name = Path(code.file).stem
    return [Unit(code, "script" if declares else "function" if takes_arguments else "event", name)]


def _surroundings(code: Code, profile: Profile) -> Surroundings:
    """Assume that a name is an object if it looks like an object's name and the script does not define it."""
    symbols = analyse(_units(code, profile), Surroundings(profile))
    own = symbols.assigned | symbols.called | {name for s in symbols.signatures.values() for name in s.locals}
    names = sorted(name for name in symbols.mentioned - own - symbols.enums.keys() if _OBJECT_NAME.fullmatch(name))
    return Surroundings(profile, {name: types.new_class(name, (Instance,), {"name": name}) for name in names})


def port_script(code: Code, profile: Profile, *, plain: bool = False) -> str:
    """A script as a Python module. Raises CompileError if it does not compile."""
    units = _units(code, profile)
    symbols = analyse(units, _surroundings(code, profile))
    compile_units(symbols)
    with compile_settings():
        layout = Layout(Translation(units, symbols, plain=plain, room_values=None))
        file = PythonFile(("script",), f"Ported from {Path(code.file).name}.")
        root = symbols.signatures[units[0].root]
        for signature in symbols.signatures.values():
            layout.add(signature, file)
        layout.drop_if_empty(root)
        layout.write_constants()
        layout.place_functions(set())
        module = layout.module
        stand_ins = [
            python.define_class(module.names[name], [module.helper(Instance)], [], name=python.constant(name))
            for name in symbols.surroundings.assets
            if name in module.names
        ]
        file.body[:0] = [*layout.constants.body, *stand_ins]
        keys = module.keys_by_name()

        def origin_of(name: str) -> Origin:
            if isinstance(key := keys[name], Signature):
                return layout.origin(key)
            is_own = key in layout.translation.constants.folded
            return (None if is_own else library_origin(key)) or Origin(file.path, name)

        return run_ruff({"script.py": render(file, module, origin_of)})["script.py"]
