"""What one object does must not spoil the types of another's variables."""

import pytest

from gmlike import loading
from gmlike.gml import kinds
from gmlike.library.registry import registry
from gmlike.loading.building import analyse_game
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.models import MODELS

ROOM = """
room = {{ width = 64, height = 64 }}
objects.hero.events = {{ create = "hp = 3;", step = "hp -= 1;" }}
objects.stranger.events.create = '{}'
"""
LOADS = 'var data = json_parse("{}"); data.hp = 0.3; data.inner.hp = 0.3; data[$ string(x)] = 0.3;'


@pytest.mark.parametrize(
    ("code", "stays_int"),
    [
        ("hp = 0.5;", True),
        (LOADS, True),
        (LOADS + "json_stringify({hp: hero.hp, who: id});", True),
        (LOADS + "json_stringify({who: hero});", False),
        ("hero.hp = 0.5;", False),
    ],
)
def test_a_variable_is_tracked_by_its_owner(tmp_path, code, stays_int):
    (path := tmp_path / "game.toml").write_text(ROOM.format(code))
    game = loading.read(path)
    heap = GameTypes(analyse_game(game).symbols, game, (), has_python=False).heap
    assert kinds.only(heap.objects["hero"].variables["hp"].type.plain_kind, kinds.INT) == stays_int


def test_each_model_has_built_ins_of_its_own():
    patterns = [pattern for family in MODELS for pattern, _ in family.patterns]
    matches = [set(filter(pattern.fullmatch, registry().functions)) for pattern in patterns]
    assert all(matches)
    assert sum(map(len, matches)) == len(set().union(*matches))
