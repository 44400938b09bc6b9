"""What GameMaker: Studio 1.4.9999 printed on Windows, as quoted by the tests of the Gemmified-OpenGM project."""

import json
import re

import pytest

from gmlike import World
from gmlike import builtins as gml
from gmlike.engine.events.asynchronous import AsyncEvents
from tests.library.printing import check

SEVENTEEN = "k16 k12 k14 k10 k5 k1 k7 k9 k3 k13 k11 k15 k0 k4 k2 k8 k6"
THIRTY_THREE = (
    "k18 k16 k12 k31 k14 k10 k23 k5 k27 k29 k1 k7 k9 k21 k3 k25 k13 k17 k19 k32 k11 k30 k15 k0 k28 k26 k4 k22 k24 k2"
    " k20 k8 k6"
)


@pytest.fixture
def world():
    return World(target="windows", gamemaker="1.4")


def map_of(world, keys):
    map_ = gml.ds_map_create(world)
    for key in keys:
        gml.ds_map_add(world, map_, key, key)
    return map_


def walk(world, map_, start=gml.ds_map_find_first, advance=gml.ds_map_find_next):
    keys = [start(world, map_)]
    while keys[-1] is not None:
        keys.append(advance(world, map_, keys[-1]))
    return keys[:-1]


@pytest.mark.parametrize("printed", ["k1 k3 k0 k2", SEVENTEEN, THIRTY_THREE])
def test_every_way_through_a_map_is_in_hash_order(world, printed):
    order = printed.split()
    map_ = map_of(world, [f"k{number}" for number in range(len(order))])
    assert re.findall(r"k\d+", bytes.fromhex(gml.ds_map_write(world, map_)).decode("latin-1"))[::2] == order
    assert walk(world, map_) == walk(world, map_, gml.ds_map_find_last, gml.ds_map_find_previous)[::-1] == order
    assert gml.ds_map_keys_to_array(world, map_) == gml.ds_map_values_to_array(world, map_) == order
    assert list(json.loads(gml.json_encode(world, map_))) == order


def test_a_number_is_hashed_too(world):
    assert walk(world, map_of(world, ["k", 2])) == [2, "k"]


def test_keys_of_one_bucket_are_oldest_first(world):
    # The CRC-32 of both ends in 0x0A.
    keys = ["k6", "k60"]
    map_ = map_of(world, keys)
    assert walk(world, map_) == keys
    gml.ds_map_replace(world, map_, keys[0], 1)
    assert walk(world, map_) == keys
    gml.ds_map_delete(world, map_, keys[0])
    gml.ds_map_add(world, map_, keys[0], 1)
    assert walk(world, map_) == keys[::-1]


def test_the_order_holds_however_a_map_is_filled(world):
    keys = ["k0", "k1", "k2", "k3"]
    copied, read = map_of(world, ["k5"]), map_of(world, ["k5"])
    gml.ds_map_copy(world, copied, map_of(world, keys))
    gml.ds_map_copy(world, copied, copied)
    gml.ds_map_read(world, read, gml.ds_map_write(world, copied))
    decoded = gml.json_decode(world, json.dumps(dict.fromkeys(keys, 0)))
    of_event = world.part(AsyncEvents).new_map(dict.fromkeys(keys, 0))
    before = world.snapshot()
    gml.ds_map_delete(world, copied, "k1")
    assert walk(world, copied) == ["k3", "k0", "k2"]
    world.restore(before)
    assert [walk(world, each) for each in (copied, read, decoded, of_event)] == [["k1", "k3", "k0", "k2"]] * 4


def test_any_key_can_be_added_and_deleted(world):
    map_ = map_of(world, [-0.0, True, float("nan"), array := [1], "\ud800"])
    for key in (0.0, 1.0, float("nan"), array, "\ud800"):
        gml.ds_map_delete(world, map_, key)
    assert gml.ds_map_empty(world, map_)


@pytest.mark.parametrize(("target", "version"), [("html5", "1.4"), ("windows", "2.0")])
def test_other_runners_keep_the_order_of_adding(target, version):
    world = World(target=target, gamemaker=version)
    assert walk(world, map_of(world, ["k0", "k1", "k2", "k3"])) == ["k0", "k1", "k2", "k3"]


def test_numbers():
    table = {"clamp(5, 10, 0)": "0", "round(0.5000000001)": "1", "round(0.4999999999)": "0", "string(n)": "2.50"}
    check(table, "var n = 2.5;", target="windows", dialect="1.x")
