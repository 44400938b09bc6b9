from tests.projects.play_all import projects_in


def test_the_least_deep_project_file_stands_for_its_folder(tmp_path):
    for name in ("a/old/B.project.gmx", "a/Z.project.gmx", "b/game/My Game.yyp", "c/notes.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert projects_in(tmp_path) == [("a", tmp_path / "a/Z.project.gmx"), ("b", tmp_path / "b/game/My Game.yyp")]
