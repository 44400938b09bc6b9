"""What `gmlike port` writes, and what it leaves alone."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gmlike import loading
from gmlike.porting import folders
from tests.support import symlink

FIXTURES = Path(__file__).parents[1] / "formats/projects/fixtures"


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def tool(folder, *words):
    command = [sys.executable, "-m", *map(str, words)]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return result.returncode, result.stdout + result.stderr


def test_a_script_is_printed(port, tmp_path):
    (file := tmp_path / "move.gml").write_text('// Go on.\nname = "a\\b"; x += argument0;')
    status, said = port(file, "--dialect", "1.x", "--target", "windows")
    assert status == 0 and "# Go on." in said and "a\\\\b" in said
    compile(said, "move.py", "exec")
    assert "a\\\\b" not in port(file)[1]
    assert "only a replay can vouch" in port(file, "--dialect", "1.x", "--plain")[1]


def test_the_folder_is_clean_and_its_test_holds_the_port_to_the_original(port, source, tmp_path):
    out = tmp_path / "deep/out"
    assert port(source, "-o", out)[0] == 0
    assert sorted(path.name for path in out.iterdir()) == [
        ".gmlike-port.json",
        "README.md",
        "game",
        "game.spec",
        "game.toml",
        "rooms",
        "ruff.toml",
        "test_port.py",
        "traces",
    ]
    assert not [name for name in tree(out) if name.endswith((".gml", ".pyc"))]
    for words in (["check"], ["format", "--check"]):
        status, said = tool(Path(__file__).parent, "ruff", *words, "--no-cache", out)
        assert status == 0, said
    shutil.rmtree(source)
    (file := out / "game/objects/obj_guard.py").write_text(file.read_text().replace("seen_at", "seen"))
    status, said = tool(tmp_path, "pytest", "-q", out)
    assert status == 1 and "--rename seen_at=seen" in said, said
    assert tool(tmp_path, "pytest", "-q", "--gmlike-update", out)[0] == tool(tmp_path, "pytest", "-q", out)[0] == 0


@pytest.mark.parametrize("version", ["gmx", "2.2", "2024"])
def test_a_project_ports_and_verifies(port, tmp_path, version):
    status, said = port(FIXTURES / version, "-o", tmp_path, "--verify", "--steps", 30)
    assert status == 0 and "No difference" in said and "fail" not in said, said


def test_ruff_s_default_rules_play_no_part(port, tmp_path):
    # Up to 0.15 ruff's defaults reject a class named O, and later ones a self-assignment.
    (room := tmp_path / "a.toml").write_text(
        "room = { width = 9, height = 9 }\nobjects.o.events.step = 'var a = x; a = a; y = a;'"
    )
    assert port(room, "-o", tmp_path / "out")[0] == 0
    text = (tmp_path / "out/game/objects/o.py").read_text()
    assert "class O(" in text and "a = a\n" in text and "noqa" not in text
    assert tool(tmp_path / "out", "ruff", "check", "--no-cache")[0] == 0


def test_what_would_stop_the_game_is_listed_with_its_line(port, source, tmp_path):
    with (source / "moves.gml").open("a") as file:
        file.write("function later() { physics_world_create(1); }\n")
    status, said = port(source, "-o", tmp_path / "out")
    assert status == 0 and "moves.gml:5:" in said and "physics_world_create" in said


def test_a_folder_with_files_needs_force_and_keeps_what_no_port_writes(port, source, tmp_path):
    out = tmp_path / "out"
    assert port(source, "-o", out, "--only", "obj_guard")[0] == 0
    (out / "notes.txt").write_text("mine")
    before = tree(out)
    status, said = port(source, "-o", out)
    assert (status, tree(out)) == (2, before) and "--force" in said
    assert port(source, "-o", out, "--force")[0] == port(source, "-o", tmp_path / "new")[0] == 0
    assert tree(out) == tree(tmp_path / "new") | {"notes.txt": b"mine"}


@pytest.mark.parametrize("named", ["original", "original/game.toml", "original/yard.toml", "link"])
@pytest.mark.parametrize("output", ["original", "original/a/b", ".", "link", "link/a", "original/../original"])
def test_the_original_is_never_written_to(port, source, tmp_path, named, output):
    symlink(tmp_path / "link", source)
    before = tree(tmp_path)
    assert port(tmp_path / named, "-o", tmp_path / output, "--force")[0] == 2
    assert tree(tmp_path) == before


@pytest.mark.parametrize("named", ["", "Cellar.yyp", "rooms/*/*.yy"])
def test_a_project_is_never_written_to(port, tmp_path, named):
    project = shutil.copytree(FIXTURES / "2024", tmp_path / "project")
    status, said = port(next(project.glob(named)) if named else project, "-o", project / "sprites/port", "--force")
    assert status == 2 and "cannot go into the original" in said


def test_a_lone_room_may_be_ported_beside_itself_but_not_over_its_code(port, tmp_path):
    (tmp_path / "lib/scripts").mkdir(parents=True)
    (tmp_path / "lib/scripts/a.gml").write_text("global.a = 1;")
    (room := tmp_path / "a.toml").write_text("room = { width = 9, height = 9 }\nscripts.file = 'lib/scripts/a.gml'")
    status, said = port(room, "-o", tmp_path / "lib", "--force")
    assert status == 2 and "a.gml, which the port is made from" in said
    assert port(room, "-o", tmp_path / "out")[0] == 0


def test_gml_that_would_stay_and_does_not_compile_leaves_no_folder(port, source, tmp_path):
    (source / "moves.gml").write_text("x = ;")
    status, said = port(source, "-o", tmp_path / "a/b", "--only", "obj_guard")
    assert status == 1 and "moves.gml:1:" in said
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()], ids=["full", "ctrl-c"])
@pytest.mark.parametrize("output", ["old", "a/b"])
def test_a_failure_half_way_changes_nothing(port, source, tmp_path, monkeypatch, output, fault):
    def fail(*arguments):
        raise fault

    (tmp_path / "old").mkdir()
    (tmp_path / "old/game.toml").write_text("mine")
    before = tree(tmp_path)
    monkeypatch.setattr(folders, "write_baselines", fail)
    assert port(source, "-o", tmp_path / output, "--force")[0] in (2, 130)
    assert tree(tmp_path) == before


@pytest.mark.parametrize("failing", [1, 2, 3, 5, 12])
def test_a_failure_while_replacing_puts_everything_back(port, source, tmp_path, monkeypatch, failing):
    (tmp_path / "old/game").mkdir(parents=True)
    (tmp_path / "old/game/mine.py").write_text("mine")
    (tmp_path / "old/game.toml").write_text("mine")
    before, rename, moves = tree(tmp_path), Path.rename, []

    def unreliable(path, destination):
        moves.append(path)
        if len(moves) == failing:
            raise PermissionError(13, "In use")
        return rename(path, destination)

    monkeypatch.setattr(Path, "rename", unreliable)
    monkeypatch.setattr(folders, "write_baselines", lambda *arguments: 0)
    status, said = port(source, "-o", tmp_path / "old", "--force")
    assert (status, tree(tmp_path)) == (2, before) and "In use" in said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "-o FOLDER"),
        (["-o", "out", "--only", "obj_gard"], "Did you mean 'obj_guard'"),
        (["-o", "out", "--steps", "5"], "needs --verify"),
        (["-o", "out", "--dialect", "1.x"], "for a .gml file"),
        (["-o", "out", "--verify", "--room", "hal"], "Did you mean 'hall'"),
        (["-o", "out", "--verify", "--input", "none.jsonl"], "no such file"),
        (["-o", "file"], "is a file"),
        (["-o", "file/out"], "cannot be written"),
    ],
)
def test_a_bad_command_writes_nothing(port, source, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    before = tree(tmp_path)
    status, said = port(source, *words)
    assert (status, tree(tmp_path)) == (2, before) and message in said


def test_names_strings_and_comments_stay_text(port, tmp_path):
    code = "open('marker', 'w')"
    texts = [f'""";{code};"""', f"'''\n{code}\n'''", f"{{{code}}}", f"\\N{{DASH}}\\\r{code}", "\u2028\x0c\x85", "\\"]
    names = ["../../up", "NUL", "class", "Thing", "thing", "__init__", "gmlike", "os", f'a"\n{code}#', "\uff4f\uff53"]
    literals = [json.dumps(text, ensure_ascii=False) for text in texts]
    create = f'// coding: utf-7 \x0c{code}\n/* """\n{code} \\ */\n' + "".join(
        f'text{n} = {literal}; joined{n} = $"{{x}}" + {literal};\n' for n, literal in enumerate(literals)
    )
    game = {
        "exact_name": names[0],
        "room": {"width": 9, "height": 9, "creation_code": "global.a = 1;"},
        "objects": {f"o{n}": {"exact_name": name, "events": {"create": create}} for n, name in enumerate(names)},
        "instances": [{"object": f"o{n}", "x": 0, "y": 0, "creation_code": "y = 1;"} for n in range(len(names))],
    }
    (source := tmp_path / "a.json").write_text(json.dumps(game))
    out = tmp_path / "b/c/out"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        status, said = port(source, "-o", out, "--verify", "--steps", 1)
    assert status == 0 and "the same over 1 step" in said, said
    assert {name for name in tree(tmp_path) if not name.startswith("b/c/out")} == {"a.json", "b", "b/c"}
    assert len({name.lower() for name in tree(out)}) == len(tree(out))
    instances = loading.load(out).roster.active
    assert [[getattr(each, f"text{n}") for n in range(len(texts))] for each in instances] == [texts] * len(names)


def test_a_game_s_own_python_goes_along(port, tmp_path):
    (tmp_path / "mover.py").write_text(
        "from gmlike import Instance\n\nclass Mover(Instance):\n    def on_step(self):\n        self.x += 1\n"
    )
    (room := tmp_path / "a.toml").write_text(
        "objects.mover.python = 'mover.py:Mover'\nobjects.shadow.events.step = 'x = mover.x;'\n"
        "map = { cell = 8, legend = { M = 'mover', S = 'shadow' }, rows = ['MS'] }"
    )
    assert port(room, "-o", tmp_path / "out", "--verify", "--steps", 5)[0] == 0
    (tmp_path / "mover.py").unlink()
    world = loading.load(tmp_path / "out")
    world.step(3)
    assert [instance.x for instance in world.instances("mover")] == [3]
