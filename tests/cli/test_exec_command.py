import pytest

from gmlike.cli import main


@pytest.fixture
def execute(tmp_path, monkeypatch, capsys):
    """Write files by name, run them in order, and give the exit status and both outputs."""
    monkeypatch.chdir(tmp_path)

    def run(*options, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.gml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return main(["exec", *(f"{name}.gml" for name in files), *options]), *capsys.readouterr()

    return run


def test_files_run_in_order_and_share_their_declarations(execute):
    second = "#macro THREE 3\nfunction twice(n) { return n * 2; }\nshow_debug_message(global.a + 1);"
    assert execute(first="global.a = twice(THREE); show_debug_message(global.a);", second=second) == (0, "6\n7\n", "")


def test_an_old_dialect_takes_earlier_files_for_functions(execute):
    files = {"shout": "return argument0 + '\\n'", "main": "show_debug_message(shout('a'))"}
    assert execute("--dialect", "1.x", **files) == (0, "a\\n\n", "")


@pytest.mark.parametrize(("options", "printed"), [([], "12\n"), (["--target", "windows"], "21\n")])
def test_the_target_sets_the_order_of_arguments(execute, options, printed):
    assert execute(*options, main="var n = 1; show_debug_message(string_concat(n++, n++));")[1] == printed


@pytest.mark.parametrize(("options", "printed"), [([], "2\n"), (["--copy-on-write"], "1\n")])
def test_copy_on_write_is_an_option(execute, options, printed):
    assert execute(*options, main="function f(a) { a[0] = 2; } b = [1]; f(b); show_debug_message(b[0]);")[1] == printed


def test_the_seed_decides_random_numbers(execute):
    runs = [execute("--seed", seed, main="show_debug_message(irandom(1000000));")[1] for seed in "112"]
    assert runs[0] == runs[1] != runs[2]


def test_steps_let_time_sources_fire(execute):
    source = 'call_later(3, time_source_units_frames, function() { show_debug_message("now"); });'
    assert [execute("--steps", steps, main=source)[1] for steps in "24"] == ["", "now\n"]


def test_nothing_runs_if_any_file_does_not_compile(execute):
    status, out, err = execute(good="show_debug_message(1);", bad="a = ;\nb = ;")
    assert (status, out) == (1, "") and "bad.gml:1:5: error" in err and "bad.gml:2:5: error" in err


def test_a_failure_keeps_earlier_output_and_shows_no_python(execute):
    status, out, err = execute(main="show_debug_message(1);\na = b;")
    assert (status, out) == (1, "1\n") and err.startswith("main.gml:2:5: error") and ".py" not in err


def test_the_time_limit_is_an_option(execute):
    status, _, err = execute("--time-limit", "0.02", main="while (true) {}")
    assert status == 1 and "over 0.02 seconds" in err


def test_a_missing_file_is_unusable(execute):
    status, _, err = execute("absent.gml")
    assert status == 2 and "absent.gml" in err and "Traceback" not in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_editors_text_reads_the_same(execute, encoding, line_end):
    source = '#macro A 1 + \\\n2\n// note\nshow_debug_message(A + string_length(@"é\n"));\n'
    assert execute(main=source.replace("\n", line_end).encode(encoding)) == (0, "5\n", "")
