import pytest

from gmlike.cli import main


@pytest.fixture
def gmlike(tmp_path, monkeypatch, capsys):
    """Run a command line in an empty working folder, check its exit status, and give all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        capsys.readouterr()
        actual = main(line.split())
        output = "".join(capsys.readouterr())
        assert actual == status, output
        return output

    return run
