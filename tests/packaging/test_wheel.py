"""The wheel holds all that gmlike opens when it runs, and nothing stray."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
LITTER = ["__pycache__/demo.cpython-311.pyc", ".pytest_cache/README.md", ".ruff_cache/entry"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy of the project in which tools have left their caches."""
    source = tmp_path_factory.mktemp("source")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    for name in ("gmlike", "rooms"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
        for path in (source / name / litter for litter in LITTER):
            path.parent.mkdir(exist_ok=True)
            path.touch()
    (built,) = WheelBuilder(str(source)).build(directory=str(source / "dist"), versions=["standard"])
    with zipfile.ZipFile(built) as archive:
        yield archive


def test_it_holds_the_package_and_the_rooms_and_no_caches(wheel):
    expected = {
        "/".join([*prefix, *path.relative_to(ROOT).parts])
        for folder, prefix in (("gmlike", ()), ("rooms", ("gmlike",)))
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and not any("cache" in part for part in path.relative_to(ROOT).parent.parts)
    }
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
    data = "py.typed builtins.pyi rooms/demo.toml regression/recorder.gml values/function_names.txt"
    assert {f"gmlike/{name}" for name in [*data.split(), "cli/starter/game.toml"]} <= expected


def test_it_declares_the_command_the_plugin_and_the_hook(wheel):
    (name,) = (name for name in wheel.namelist() if name.endswith("/entry_points.txt"))
    lines = [line for line in wheel.read(name).decode().splitlines() if line]
    assert dict(zip(lines[::2], lines[1::2], strict=True)) == {
        "[console_scripts]": "gmlike = gmlike.cli:main",
        "[pyinstaller40]": "hook-dirs = gmlike.shipping.hooks:hook_folders",
        "[pytest11]": "gmlike = gmlike.testing",
    }


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can the display be taken away")
def test_its_demo_plays_from_any_folder_with_no_display(wheel, tmp_path):
    wheel.extractall(site := tmp_path / "site")
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    code = "import gmlike.cli.run as run; print(run.demo_room()); raise SystemExit(run.gmlike.cli.main([]))"
    result = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=environment | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert result.stdout.splitlines()[:2] == [str(site / "gmlike/rooms/demo.toml"), "After 180 steps in demo:"]
    (line,) = result.stderr.splitlines()
    assert "there is no display" in line


def test_the_lines_for_python_3_14_name_every_dependency():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lines = re.findall(r"^python -m pip install (.*)", (ROOT / "docs/installing.md").read_text(), re.MULTILINE)
    assert {re.match(r"[\w-]+", need)[0] for need in needs} <= {*re.findall(r"[\w-]+", " ".join(lines))}
