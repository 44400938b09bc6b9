import subprocess
import sys

from gmlike.cli import main


def test_the_new_game_checks_and_passes_its_own_tests(tmp_path):
    folder = tmp_path / "my gäme"
    assert main(["new", str(folder)]) == 0
    assert main(["check", str(folder)]) == 0
    result = subprocess.run([sys.executable, "-m", "pytest", "-q", folder], cwd=tmp_path, capture_output=True)
    assert b"2 passed" in result.stdout, result.stdout


def test_nothing_is_overwritten(tmp_path, capsys):
    (tmp_path / "game.toml").write_text("mine")
    assert main(["new", str(tmp_path)]) == 2
    assert main(["new", str(tmp_path / "game.toml")]) == 2
    assert "is not empty" in capsys.readouterr().err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("game.toml", "mine")]
