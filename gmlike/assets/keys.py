"""GameMaker's key codes and their names."""

import string

from gmlike.errors import did_you_mean

NO_KEY = 0
ANY_KEY = 1

VIRTUAL_KEYS: dict[str, int] = {
    "vk_nokey": NO_KEY, "vk_anykey": ANY_KEY, "vk_backspace": 8, "vk_tab": 9, "vk_enter": 13, "vk_return": 13,
    "vk_shift": 16, "vk_control": 17, "vk_alt": 18, "vk_pause": 19, "vk_escape": 27, "vk_space": 32,
    "vk_pageup": 33, "vk_pagedown": 34, "vk_end": 35, "vk_home": 36,
    "vk_left": 37, "vk_up": 38, "vk_right": 39, "vk_down": 40,
    "vk_printscreen": 44, "vk_insert": 45, "vk_delete": 46,
    **{f"vk_numpad{digit}": 96 + digit for digit in range(10)},
    "vk_multiply": 106, "vk_add": 107, "vk_subtract": 109, "vk_decimal": 110, "vk_divide": 111,
    **{f"vk_f{number}": 111 + number for number in range(1, 13)},
    "vk_lshift": 160, "vk_rshift": 161, "vk_lcontrol": 162, "vk_rcontrol": 163, "vk_lalt": 164, "vk_ralt": 165,
}  # fmt: skip
ESCAPE = VIRTUAL_KEYS["vk_escape"]

_CODES = VIRTUAL_KEYS | {character: ord(character) for character in string.ascii_uppercase + string.digits}
_NAMES = {code: name for name, code in reversed(_CODES.items())}
_SPELLINGS = {f"code{code}": code for code in range(256)} | {
    spelling: code for name, code in _CODES.items() for spelling in (name.lower(), name.lower().removeprefix("vk_"))
}


def key_code(name: str) -> int:
    """The code of "vk_left", "left", "A", "7" or, for a key with no name, "code186". Case is ignored."""
    if (code := _SPELLINGS.get(name.lower())) is None:
        hint = did_you_mean(name, _CODES) or " Use a vk_ name, a letter or a digit."
        raise ValueError(f"unknown key '{name}'.{hint}")
    return code


def key_name(code: int) -> str:
    """The name that `key_code` reads back as this code."""
    return _NAMES.get(code, f"code{code}")
