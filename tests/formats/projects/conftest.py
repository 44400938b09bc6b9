"""Copies of the fixture game, which tests may change."""

import json
import re
import shutil
from pathlib import Path

import pytest

from gmlike.formats import read_game

FIXTURES = Path(__file__).parent / "fixtures"


class Project:
    """The fixture game in one format, in a folder of its own."""

    def __init__(self, root):
        self.root = root

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def replace(self, path, old, new):
        text = (self.root / path).read_text(encoding="utf-8")
        assert old in text
        self.write(path, text.replace(old, new))

    def json(self, path):
        return json.loads(re.sub(r",(\s*[}\]])", r"\1", (self.root / path).read_text(encoding="utf-8")))

    def update(self, path, **changes):
        self.write(path, json.dumps(self.json(path) | changes, indent=1))

    def add(self, folder, name, kind, /, **fields):
        """Add a resource to a project of 2.3 or later."""
        path = f"{folder}/{name}/{name}.yy"
        self.write(path, json.dumps({"resourceType": kind, "name": name, **fields}))
        listed = self.json("Cellar.yyp")["resources"]
        self.update("Cellar.yyp", resources=[*listed, {"id": {"name": name, "path": path}}])

    def read(self):
        return read_game(self.root)

    def asset(self, name):
        return next(asset for asset in self.read().assets() if asset.name == name)

    def problems(self):
        return [(Path(p.place.file).name, p.severity, p.message) for p in self.read().problems]

    def archive(self):
        """The project as a .yyz beside its folder."""
        packed = Path(shutil.make_archive(str(self.root), "zip", self.root))
        return packed.rename(self.root.parent / "Cellar.yyz")


@pytest.fixture
def project(tmp_path):
    return lambda version: Project(shutil.copytree(FIXTURES / version, tmp_path / version))
