"""Files in the released formats, which must always open. If one fails, mend gmlike and leave the file as it is."""

from pathlib import Path

import pytest

from gmlike import load
from gmlike.cli import main

HERE = Path(__file__).parent


@pytest.mark.parametrize("source", ["room.toml", "room.json", "game", "ported"])
def test_it_opens_and_plays(source):
    assert main(["check", str(HERE / source)]) == 0
    world = load(HERE / source)
    world.keyboard.hold("vk_right")
    world.step(30)
    (player,) = world.instances("obj_player")
    # Each ends with a centred 32 px box in the second row of cells, against a wall in the fifth column.
    assert (player.x, player.y) == (4 * 32 - 16, 32 + 16)


@pytest.mark.parametrize(
    ("trace", "against"),
    [
        ("room.jsonl", None),
        ("room.jsonl", "room.json"),
        ("game.jsonl", None),
        ("game.jsonl", "ported"),
        ("ported/traces/rm_first.jsonl", "ported"),
        ("ported/traces/rm_second.jsonl", "ported"),
        ("ported_language/traces/rm_hall.jsonl", None),
        ("ported_language/traces/rm_hall.jsonl", "ported_language"),
    ],
)
def test_a_trace_verifies(trace, against, capsys):
    assert main(["verify", str(HERE / trace), *(["--against", str(HERE / against)] if against else [])]) == 0
    assert ": the same over " in capsys.readouterr().out


@pytest.mark.parametrize("source", ["language", "ported_language"])
def test_constructors_statics_other_and_epsilon(source):
    world = load(HERE / source)
    world.step(40)
    (player,) = world.instances("obj_player")
    assert (player.label, player.last_serial, player.ticket) == ("elixir 1 of 4", 2, 100 + 40)
    # Creation code set the pace to 2, the first coin's worth to 5, the toll to 3 and the epsilon to 0.25.
    assert (player.x, player.purse, player.near, player.coins_ahead) == (2 * 40, 5 - 3, 40, 1)
    # The alarm went off at every tenth step.
    assert player.hp == 10 + 4 * 4


def test_the_input_file_gives_the_recorded_run(tmp_path):
    played = str(tmp_path / "played.jsonl")
    assert main(["trace", str(HERE / "game"), "--input", str(HERE / "input.json"), "--steps=30", "-o", played]) == 0
    assert main(["diff", str(HERE / "game.jsonl"), played]) == 0


def test_a_trace_that_the_corrected_order_changes_is_compared_and_explained(capsys):
    trace = str(HERE / "newest_first/race.jsonl")
    assert main(["verify", trace]) == 1
    report = capsys.readouterr().out
    assert "first difference at step 4" in report and "an earlier gmlike recorded this trace" in report
    assert main(["verify", trace, "--order", "newest"]) == 0


def test_a_port_may_compare_a_time_source_as_a_number():
    (instance,) = load(HERE / "ported_timers").instances()
    # Each of its four comparisons holds, and adds 1 or 2 to x or y.
    assert (instance.x, instance.y) == (3, 3)


@pytest.mark.parametrize("asset", ["{}", "{ emitters = [{}, {}] }"])
def test_a_trace_from_when_particles_were_skipped_keeps_its_handles(asset, tmp_path, capsys):
    # The second is the asset as a project gives it, now that its emitters are read.
    folder, source = HERE / "skipped_particles", tmp_path / "sparks.toml"
    source.write_text((folder / "sparks.toml").read_text().replace("ps_smoke = {}", f"ps_smoke = {asset}"))
    assert main(["verify", str(folder / "sparks.jsonl"), "--against", str(source)]) == 0
    assert ": the same over 5 steps" in capsys.readouterr().out
