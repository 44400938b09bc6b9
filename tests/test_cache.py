"""The cache folder: bounded, and harmless when it is damaged, unwritable or shared."""

import os
import subprocess
import sys

import pytest

from gmlike import cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.SETTING, str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_an_entry_comes_back_under_its_own_key_only(folder):
    cache.open_cache().put(b"one", b"first")
    assert (cache.open_cache().get(b"one"), cache.open_cache().get(b"two")) == (b"first", None)


def test_another_gmlike_does_not_see_it(folder):
    cache.open_cache().put(b"one", b"first")
    assert cache.Cache(folder, b"another source").get(b"one") is None


def test_any_change_to_the_source_makes_another_gmlike(tmp_path, monkeypatch):
    (tmp_path / "deep").mkdir()
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "cache.py"))
    digests = [cache._code_digest.__wrapped__()]
    for name, text in (("cache.py", "a"), ("deep/a.py", "a"), ("deep/a.py", "b"), ("names.txt", "a")):
        (tmp_path / name).write_text(text)
        digests.append(cache._code_digest.__wrapped__())
    assert digests[0] is None and len(set(digests)) == 5


def test_it_can_be_turned_off(monkeypatch):
    monkeypatch.setenv(cache.SETTING, "off")
    assert cache.open_cache() is None


@pytest.mark.parametrize("damage", [lambda it: b"", lambda it: it[:-1], lambda it: it + b"!", lambda it: it.upper()])
def test_a_damaged_entry_is_absent(folder, damage):
    (store := cache.open_cache()).put(b"one", b"first")
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert store.get(b"one") is None
    store.put(b"one", b"again")
    assert store.get(b"one") == b"again"


def test_an_entry_under_another_name_is_absent(folder):
    (store := cache.open_cache()).put(b"one", b"first")
    store.put(b"two", b"second")
    first, second = folder.iterdir()
    second.write_bytes(first.read_bytes())
    assert [store.get(b"one"), store.get(b"two")] in ([b"first", None], [None, b"second"])


def test_a_folder_that_cannot_be_made_is_no_error(folder):
    folder.write_text("a file is in the way")
    (store := cache.open_cache()).put(b"one", b"first")
    assert store.get(b"one") is None and folder.read_text() == "a file is in the way"


def test_it_is_bounded_and_keeps_what_was_used_last(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2**20)
    folder.mkdir()
    (folder / "notes.txt").write_bytes(b"mine")
    os.utime(folder / "notes.txt", (0, 0))
    store = cache.open_cache()
    for number in range(60):
        store.put(b"%d" % number, bytes(50_000))
        assert store.get(b"0")
        # File times can be too coarse to put these in order.
        os.utime(store._path(b"%d" % number), (number + 1, number + 1)) if number else None
        assert sum(path.stat().st_size for path in folder.iterdir()) <= 2**20
    assert store.get(b"59") and not store.get(b"1") and (folder / "notes.txt").read_bytes() == b"mine"
    store.put(b"huge", bytes(2**20))
    assert store.get(b"huge") is None and store.get(b"59")


def test_two_processes_never_see_part_of_an_entry(folder):
    script = """
import sys
from gmlike.cache import open_cache
store, whole = open_cache(), [letter * 100_000 for letter in (b"a", b"b")]
for _ in range(200):
    store.put(b"key", whole[int(sys.argv[1])])
    assert store.get(b"key") in (*whole, None)
"""
    processes = [subprocess.Popen([sys.executable, "-c", script, which]) for which in "01"]
    assert [process.wait() for process in processes] == [0, 0]
    assert len(cache.open_cache().get(b"key")) == 100_000
