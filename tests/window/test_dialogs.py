"""Dialogs in the real window, answered with real keys."""

import json
import subprocess
import sys
import time

from PIL import ImageGrab

from gmlike.cli import main
from gmlike.engine.host.dialogs import Dialog
from gmlike.engine.host.display import Area
from gmlike.window.debugger import theme
from gmlike.window.debugger.pen import Pen
from gmlike.window.dialog_box import DialogBox
from tests.gml.games import write_game
from tests.window.remote import PATIENCE

EVENTS = {
    "create": 'name = get_string("Name?", "Ada");',
    "step": 'sure = show_question("Sure?"); show_message("Bye"); game_end();',
}
BUTTON = tuple(theme.YES.to_bytes(3, "little"))


def test_the_window_asks_and_the_recording_replays(desktop, tmp_path):
    write_game(tmp_path, {"obj_a": EVENTS})
    command = [sys.executable, "-m", "gmlike", "run", "game.json", "--record", "run.jsonl"]

    def answer(text, *keys):
        assert next(line for line in process.stderr if not line.startswith("gmlike")) == f"{text}\n"
        deadline = time.monotonic() + PATIENCE
        while BUTTON not in {colour for _, colour in ImageGrab.grab(xdisplay=desktop["DISPLAY"]).getcolors(2**24)}:
            assert time.monotonic() < deadline, "no dialog is shown"
        find = ["search", "--onlyvisible", "--name", ".", "windowfocus", "--sync"]
        for words in (find, ["key", *keys]):
            subprocess.run(["xdotool", *words], env=desktop, check=True, timeout=PATIENCE)

    with subprocess.Popen(command, env=desktop, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            answer("Name?", "B", "o", "x", "BackSpace", "Return")
            answer("Sure?", "n")
            answer("Bye", "Return")
            assert process.wait(PATIENCE) == 0 and process.stderr.read() == ""
        finally:
            process.kill()
    lines = [json.loads(line) for line in (tmp_path / "run.jsonl").read_text().splitlines()[1:]]
    assert [line["input"]["answers"] for line in lines] == [["Bo"], [False]]
    assert main(["verify", str(tmp_path / "run.jsonl")]) == 0


def test_a_run_of_a_set_length_does_not_wait(desktop, tmp_path):
    write_game(tmp_path, {"obj_a": EVENTS})
    command = [sys.executable, "-m", "gmlike", "run", "game.json", "--steps", "3"]
    result = subprocess.run(command, env=desktop, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 0 and "show_question is a stand-in" in result.stderr


def test_a_click_presses_the_button_under_it_even_below_a_long_text():
    for label, expected in (("OK", "Ada"), ("Cancel", None)):
        box, pen = DialogBox(Dialog("prompt", "word " * 900, "Ada")), Pen(Area(0, 0, 320, 240), theme.style_for(1, 1))
        box.draw(pen)
        (text,) = [command for command in pen.commands if getattr(command, "text", "") == label]
        box.click(0, 0)
        assert not box.is_done and text.y < 240
        box.click(text.x + 2, text.y + 4)
        assert box.is_done and box.answer == expected
