"""GML's functions, global variables and constants, by their GML names.

    from gmlike.builtins import keyboard_check, room_width, set_room_speed, sign, vk_left

A function takes the World or the calling instance first if it needs one. A global variable is a function of the World,
and `set_NAME` writes it. Arguments are converted and checked as they are for GML.
"""

import functools as _functools

from gmlike import errors as _errors
from gmlike.library import arguments as _arguments
from gmlike.library import missing as _missing
from gmlike.library import registry as _registry


@_functools.cache
def _functions() -> dict[str, _registry.Builtin]:
    known = _registry.registry()
    readers = {name: variable.reader for name, variable in known.variables.items()}
    writers = {variable.writer.name: variable.writer for variable in known.variables.values() if variable.writer}
    return known.functions | readers | writers


def __dir__() -> list[str]:
    return sorted([*_functions(), *_registry.registry().constants])


def __getattr__(name: str) -> object:
    if name == "__all__":
        return __dir__()
    if name.startswith("_"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if entry := _functions().get(name):
        function = _arguments.checked(entry, for_gml=False)
        return _arguments.with_optional_self(function) if entry.traits.get("self_is_optional") else function
    if name in (constants := _registry.registry().constants):
        return constants[name]
    raise _missing_name_error(name)


def _missing_name_error(name: str) -> Exception:
    import dis
    import sys

    if (variable := name.removeprefix("set_")) in _registry.registry().variables:
        message = f"the built-in variable {variable} is read-only"
    else:
        unsupported = _missing.missing_function(name) or _missing.missing_variable(name)
        message = unsupported or f"GML has no built-in '{name}'.{_errors.did_you_mean(name, __dir__())}"
    # `from ... import` discards an AttributeError's message, but `hasattr` catches only AttributeError. So choose the
    # exception by the caller's current instruction.
    caller = sys._getframe(2)
    is_import = caller.f_code.co_code[caller.f_lasti] == dis.opmap["IMPORT_FROM"]
    return ImportError(message, name=__name__) if is_import else AttributeError(message)
