"""Answers to dialogs are input, and a trace notes each stand-in that a run used."""

import json
from pathlib import Path

import pytest

from gmlike import load
from gmlike.engine.host.dialogs import Dialog, Dialogs
from gmlike.session import Session
from tests.gml.games import write_game

EVENTS = {
    "create": 'name = get_string("Name?", "Ada"); n = 0; sure = -1; age = -1; reply = -1;',
    "step": """
        n++;
        if (n == 2) { sure = show_question("Sure?"); age = get_integer("Age?", 7.125); }
        if (n == 3) { show_message("Nearly"); get_string_async("Town?", "Ely"); }
    """,
    "async_dialog": 'reply = [async_load[? "status"], async_load[? "result"]];',
}


@pytest.fixture
def traced(gmlike):
    """Trace the game with some input, and give the lines and the last values."""
    write_game(Path(), {"obj_a": EVENTS})

    def trace(script):
        Path("in.json").write_text(json.dumps(script))
        gmlike("trace game.json --steps 4 --input in.json -o run.jsonl --watch obj_a:name,sure,age,reply")
        lines = [json.loads(line) for line in Path("run.jsonl").read_text().splitlines()[1:]]
        return lines, {k: v for line in lines for entry in line.get("instances", ()) for k, v in entry["vars"].items()}

    return trace


def test_unanswered_dialogs_stand_in_and_the_trace_says_so(traced):
    lines, values = traced({})
    assert values == {"name": "Ada", "sure": 1, "age": 7.125, "reply": [1, "Ely"]}
    assert [line.get("stand_ins") for line in lines] == [
        ["get_string"], None, ["show_question", "get_integer"], ["get_string_async"], None,
    ]  # fmt: skip


def test_answers_are_recorded_and_replayed(traced, gmlike):
    script = {"0": {"answers": ["Bo"]}, "2": {"answers": [False, "12"]}, "3": {"answers": [None]}}
    lines, values = traced(script)
    assert values == {"name": "Bo", "sure": 0, "age": 12, "reply": [0, ""]}
    assert {str(line["step"]): line["input"] for line in lines if "input" in line} == script
    assert not any("stand_ins" in line for line in lines)
    gmlike("verify run.jsonl")
    gmlike("trace game.json --input run.jsonl --steps 4 -o again.jsonl --watch obj_a:name,sure,age,reply")
    assert Path("again.jsonl").read_text() == Path("run.jsonl").read_text()
    gmlike("port game.json -o port --verify --input run.jsonl")
    gmlike("verify run.jsonl --against port")
    Path("run.jsonl").write_text(Path("run.jsonl").read_text().replace('[false, "12"]', '[true, "12"]'))
    assert "sure" in gmlike("verify run.jsonl", status=1)


@pytest.mark.parametrize(
    ("answers", "status", "message"),
    [(["no"], 1, 'answers show_question with the string "no"'), ([True, 12], 2, "put it in quotes")],
)
def test_an_answer_of_the_wrong_kind_is_refused(traced, gmlike, answers, status, message):
    Path("in.json").write_text(json.dumps({"2": {"answers": answers}}))
    assert message in gmlike("trace game.json --steps 4 --input in.json -o run.jsonl", status=status)


def test_a_step_that_is_played_again_does_not_ask_again(tmp_path):
    world, asked, answers = load(write_game(tmp_path, {"obj_a": EVENTS})), [], [False, "3", True, "York"]
    session, start = Session(world, ask=lambda dialog: asked.append(dialog) or answers.pop(0)), world.snapshot()
    for _ in range(2):
        world.restore(start)
        session.played = 0
        for _ in range(4):
            session.step()
        (instance,) = world.instances()
        assert (instance.sure, instance.age, instance.reply) == (False, 3, [1, "York"])
    assert asked == [
        Dialog("question", "Sure?"), Dialog("prompt", "Age?", "7.13"), Dialog("message", "Nearly"),
        Dialog("prompt", "Town?", "Ely"),
    ]  # fmt: skip


@pytest.mark.parametrize(("step", "is_unused"), [(1, True), (2, False)])
def test_answers_that_no_dialog_takes_are_named(tmp_path, capsys, step, is_unused):
    world = load(write_game(tmp_path, {"obj_a": EVENTS}))
    world.step(step - 1)
    world.part(Dialogs).supply((False, "12"), step)
    world.step(2)
    assert (f"answers for step {step} that no dialog" in capsys.readouterr().err) == is_unused
