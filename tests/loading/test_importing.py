"""A game's Python is compiled once, but each load has its own modules and sees every edit."""

from gmlike.assets import PythonName
from gmlike.errors import Place
from gmlike.loading.importing import import_names


def test_loads_share_code_but_no_state(tmp_path):
    (package := tmp_path / "tallies").mkdir()
    (package / "__init__.py").touch()
    name = PythonName(package / "count.py", "count", Place("game.toml"))

    def load(step):
        name.file.write_text(f"seen = []\ndef count():\n    seen.append({step})\n    return sum(seen)\n")
        return import_names([name])[name]

    first, second, edited = load(1), load(1), load(5)
    assert [first(), first(), second(), edited()] == [1, 2, 1, 5]
    assert first.__code__ is second.__code__
