"""A full disk, a read-only folder, a closed pipe and Ctrl-C end a command cleanly, and lose no good file."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from gmlike.cli import main
from gmlike.regression.search.runs import Plan
from gmlike.regression.search.workers import Worker
from gmlike.regression.setups import Setup
from gmlike.writing import replacing

ROOT = Path(__file__).parents[2]
ROOM = str(ROOT / "rooms/push_out.toml")
GMLIKE = [sys.executable, "-m", "gmlike"]
ENDLESS = ["trace", ROOM, "--steps", "1000000000", "--input", "random"]
GOOD = b'{"gmlike_trace": 1}'
GOOD_PICTURE = b"\x89PNG\r\n\x1a\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix's limits, permissions and signals")

SAVE = 'f = file_text_open_write("out"); file_text_write_string(f, string_repeat("a", 999)); file_text_close(f);'
FAULTY = 'room = { width = 9, height = 9 }\ninstances = [{ object = "o", x = 0, y = 0 }]\nobjects.o.events.step = "a++"'
GOLDEN_TEST = f"def test_a(gmlike_room, gmlike_golden):\n    gmlike_golden(gmlike_room({ROOM!r}).step(9))\n"

# Each command, and the file in its folder that it would replace.
COMMANDS = {
    "trace": (["trace", ROOM, "--steps", "99", "-o", "trace/out"], "out"),
    "record": (["run", ROOM, "--steps", "3", "--input", "random", "--record", "record/out"], "out"),
    "plot": (["verify", "t.jsonl", "--plot", "plot/out.png"], "out.png"),
    "saves": (["exec", "save.gml", "--save-folder", "saves"], "out"),
    "port": (["port", "faulty.toml", "-o", "port", "--force"], "game.toml"),
    "new": (["new", "new/game"], "out"),
    "finds": (
        [
            "explore",
            "faulty.toml",
            "--object",
            "o",
            "--solid",
            "o",
            "--jobs",
            "1",
            "--runs",
            "1",
            "--seconds",
            "300",
            "-o",
            "finds",
        ],
        "error.jsonl",
    ),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept").mkdir()
    return tmp_path / "kept"


def good(name):
    return GOOD_PICTURE if name.endswith(".png") else GOOD


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def fill_the_disk():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


def obey_permissions():
    if os.geteuid() == 0:
        import ctypes

        # Drops CAP_DAC_OVERRIDE, by which root may write anywhere, from the program that is about to start.
        assert ctypes.CDLL(None).prctl(24, 1) == 0


def run(words, folder, preparation, given=""):
    # Under a limit on file size, Python would leave its compiled modules cut short.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONPATH": str(ROOT), "DISPLAY": ""}
    options = {"cwd": folder, "env": environment, "preexec_fn": preparation, "timeout": 600}
    return subprocess.run([sys.executable, "-m", *words], input=given, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module", params=[fill_the_disk, obey_permissions])
def failed_runs(request, tmp_path_factory):
    """The folder in which every command has failed to write, their reports, and the causes to find in those."""
    root, is_full = tmp_path_factory.mktemp("writing"), request.param is fill_the_disk
    (root / "save.gml").write_text(SAVE, encoding="utf-8")
    (root / "faulty.toml").write_text(FAULTY, encoding="utf-8")
    assert main(["trace", ROOM, "--steps", "2", "-o", str(root / "t.jsonl")]) == 0
    for name, (_, kept) in COMMANDS.items():
        (root / name).mkdir()
        (root / name / kept).write_bytes(good(kept))
        (root / name).chmod(0o755 if is_full else 0o555)
    commands = json.dumps({name: words for name, (words, _) in COMMANDS.items()})
    reports = json.loads(run(["tests.limits.capped"], root, request.param, commands))
    return root, reports, "File too large" if is_full else "Permission denied|not a folder that traces can be written"


@posix_only
@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_that_cannot_write_says_why_and_leaves_the_good_file(failed_runs, name):
    root, reports, cause = failed_runs
    status, report = reports[name]
    assert status in (1, 2) and re.search(cause, report) and "Traceback" not in report
    assert contents(root / name) == {COMMANDS[name][1]: good(COMMANDS[name][1])}


@posix_only
def test_a_full_disk_leaves_the_golden_trace(folder):
    Path("kept.py").write_text(GOLDEN_TEST, encoding="utf-8")
    (folder / "test_a.jsonl").write_bytes(GOOD)
    options = ["--gmlike-update", "-s", "-p", "no:cacheprovider"]
    report = run(["pytest", "kept.py", *options], folder.parent, fill_the_disk)
    assert "test_a.jsonl: cannot be written: File too large" in report
    assert contents(folder) == {"test_a.jsonl": GOOD}


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("words", [ENDLESS, ["recorder"], ["exec", "talk.gml"]], ids=lambda words: words[0])
def test_standard_output_that_is_full_is_named(folder, words):
    Path("talk.gml").write_text('repeat (9999) show_debug_message("a line");', encoding="utf-8")
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run([*GMLIKE, *words], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert result.returncode == 2 and "No space left" in result.stderr and result.stderr.count("\n") == 1


@posix_only
@pytest.mark.parametrize("words", [ENDLESS, ["exec", "talk.gml"]], ids=lambda words: words[0])
def test_a_closed_pipe_ends_in_silence(folder, words):
    Path("talk.gml").write_text('while (true) try { show_debug_message("a line"); } catch (e) {}', encoding="utf-8")
    with subprocess.Popen([*GMLIKE, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(300)) == (b"", 141)


@posix_only
def test_ctrl_c_leaves_the_good_trace_and_keeps_the_steps_so_far(folder):
    (folder / "out").write_bytes(GOOD)
    draft = folder / "out.partial"
    hear = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([*GMLIKE, *ENDLESS, "-o", "kept/out"], stderr=subprocess.PIPE, preexec_fn=hear) as process:
        while process.poll() is None and not (draft.exists() and draft.stat().st_size):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        report = process.communicate(timeout=300)[1].decode()
    assert process.returncode == 130 and report.endswith("gmlike: interrupted\n") and "Traceback" not in report
    assert (folder / "out").read_bytes() == GOOD and draft.read_bytes().startswith(b'{"gmlike_trace"')


@posix_only
def test_ctrl_c_does_not_break_into_a_worker_that_is_starting():
    worker = Worker(Plan((Setup(Path(ROOM)),)))
    try:
        os.kill(worker._process.pid, signal.SIGINT)
        worker.ask(bool)
        assert worker.answer() is True
    finally:
        worker.stop()


def test_an_interrupted_file_is_not_kept(tmp_path):
    (path := tmp_path / ("n" * 200)).write_bytes(GOOD)
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {path.name: GOOD}
