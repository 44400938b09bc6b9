"""Traces from before a header had `detail` are compared as they were then."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "formats/released/basic_detail"
WATCHES = "--watch obj_shop --watch global --watch obj_shop:bag,image_angle"


@pytest.fixture(autouse=True)
def _copy(gmlike):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)


def edit(old, new):
    Path("shop.toml").write_text(Path("shop.toml").read_text().replace(old, new))


# The counts are those that the release prints for these traces.
@pytest.mark.parametrize(("trace", "watches", "values"), [("default", "", 54), ("watched", WATCHES, 75)])
def test_it_agrees_with_a_replay_and_with_a_new_trace(gmlike, trace, watches, values):
    gmlike(f"trace shop.toml --steps 6 -o new.jsonl {watches}")
    for command in (f"verify {trace}.jsonl", f"diff {trace}.jsonl new.jsonl", f"diff new.jsonl {trace}.jsonl"):
        assert f"the same over 6 steps ({values} values compared)" in gmlike(command)


@pytest.mark.parametrize(
    ("old", "new", "status"), [("7", "8", 0), ("stock = 5", "stock = [5]", 1), ("+= 2", "+= 3", 1)]
)
def test_only_what_it_recorded_can_differ(gmlike, old, new, status):
    edit(old, new)
    gmlike("verify default.jsonl", status)
    gmlike("trace shop.toml --steps 6 -o new.jsonl")
    gmlike("diff default.jsonl new.jsonl", status)
    test = 'def test_shop(gmlike_room, gmlike_golden):\n    gmlike_golden(gmlike_room("shop.toml").step(6))'
    Path("test_shop.py").write_text(test)
    result = subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True, check=False)
    assert result.returncode == status, result.stdout
