"""gmlike's own part of a PyInstaller build. PyInstaller finds this folder through the `pyinstaller40` entry point."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[2]


def hook_folders() -> list[str]:
    """Where `hook-gmlike.py` is."""
    return [str(Path(__file__).parent)]


def data_files() -> list[tuple[str, str]]:
    """Each file of the package that is not a module, with its folder in the build."""
    files = (path for path in sorted(_PACKAGE.rglob("*")) if path.is_file() and path.suffix not in (".py", ".pyc"))
    return [(str(path), path.parent.relative_to(_PACKAGE.parent).as_posix()) for path in files]


def library_modules() -> list[str]:
    """The modules that register built-ins. gmlike finds them by listing their package, which PyInstaller cannot see."""
    paths = (path.relative_to(_PACKAGE.parent) for path in sorted((_PACKAGE / "library").rglob("*.py")))
    return [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths]
