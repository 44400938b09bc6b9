"""The files that make a port a program: `python -m game`, and the spec for PyInstaller."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path

from gmlike.assets import Code, File, Game
from gmlike.formats.room_files.writing.folder import safe_name

MAIN_FILE = "game/__main__.py"
SPEC_FILE = "game.spec"
# Leaves room for the digest within the length that `safe_name` allows.
_MAX_NAME_LENGTH = 40

_MAIN = '''"""Play the game: python -m game"""

from pathlib import Path

from gmlike.shipping import launch

import game

# The folder for saves, in the user's data folder. Keep it once the game has players.
SAVES = "{saves}"

if __name__ == "__main__":
    raise SystemExit(launch(Path(game.__file__).parents[1], saves=SAVES))
'''
_SPEC = """# Build the game into dist/ with: pyinstaller game.spec
import os

from gmlike.shipping import bundle_of

NAME = "{name}"

bundle = bundle_of(SPECPATH)
analysis = Analysis(
    ["game/__main__.py"],
    datas=bundle.datas,
    hiddenimports=bundle.hiddenimports,
    pathex=bundle.pathex,
    # gmlike loads the game's modules from their source files.
    module_collection_mode=dict.fromkeys(bundle.hiddenimports, "py"),
)
# Arcade 3.3's hook puts this file one folder too deep, and Arcade would report that at every start.
datas = [(to.replace("VERSION" + os.sep + "VERSION", "VERSION"), *rest) for to, *rest in analysis.datas]
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=NAME, console=False)
COLLECT(program, analysis.binaries, datas, name=NAME)
"""


def program_name(game: Game) -> str:
    """The game's name as that of a file, which also needs no escaping in code."""
    return safe_name(safe_name(game.name)[:_MAX_NAME_LENGTH].strip("_-") or "game")


def main_text(original: Game) -> str:
    """The text of `game/__main__.py`."""
    return _MAIN.format(saves=f"{program_name(original)}-{_digest(original)}")


def spec_text(game: Game) -> str:
    """The text of `game.spec`."""
    return _SPEC.format(name=program_name(game))


def _digest(game: Game) -> str:
    """Tells apart games of one name. It does not depend on where the game is, or on its line endings."""
    texts = [
        code.text if isinstance(code, Code) else File(Path(code.file)).read().decode("latin-1") for code in game.code()
    ]
    placed = [[(each.object, each.x, each.y) for each in room.instances] for room in game.rooms]
    facts = [game.name, [asset.name for asset in game.assets()], [text.splitlines() for text in texts], placed]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:8]
