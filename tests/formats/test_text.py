import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmlike.errors import InputError
from gmlike.formats.text import decode, read_text

TEXT = "// köşe çizgisi 🎮\nx = 1;\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_text_reads_the_same_however_it_was_saved(encoding, mark, newline):
    assert decode((mark + TEXT.replace("\n", newline)).encode(encoding), "a") == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "",
        "x",
        "ab",
        "\t\tx += 1",
        "// ©",
        "a=[];;",
        "é",
        "😀😀",
        "日本語",
        "┌─┬─┐",
        "// coding: latin-1 é",
        "charset=utf-16 é",
        "+/v8",
    ],
)
def test_utf8_is_never_taken_for_another_encoding(capsys, text):
    assert decode(text.encode(), "a") == text
    assert capsys.readouterr().err == ""


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")))
def test_any_utf8_comes_back_unchanged(text):
    assert decode(text.encode(), "a") == text


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\xe9!", "é!"),
        (b'text="\xa9"', 'text="©"'),
        (b"x=\xef5\xc0\xb1", "x=ï5À±"),
        (b"// \x80 \x93\x85\x94", "// € \u201c…\u201d"),
        (b"// caf\xe9 \x81", "// café \x81"),
        (b"\xef\xbb\xbfx = 1; // caf\xe9", "x = 1; // café"),
    ],
)
def test_other_bytes_are_windows_1252(data, text):
    assert decode(data, "a") == text


def test_utf8_mixed_with_other_bytes_gets_a_notice_at_the_first_string_that_changes(capsys):
    assert decode(b'a = "\xc3\xa9";\n// caf\xe9', "a.gml") == 'a = "Ã©";\n// café'
    assert "a.gml:1: the file is not UTF-8, so this string is read as Windows-1252" in capsys.readouterr().err


@pytest.mark.parametrize("padding", [b"\0", b"\0\0", b"\0" * 99, b"\x1a"])
def test_padding_is_dropped(padding):
    assert decode(b"x = 1;" + padding, "a") == "x = 1;"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-16")[:-1],
        TEXT.encode("utf-16-be")[:-1],
        TEXT.encode("utf-32")[:-2],
        "x = '\ud83c';".encode("utf-16", "surrogatepass"),
        b"x = 1;\0y = 22;",
    ],
)
def test_damaged_text_is_refused(data):
    with pytest.raises(InputError, match="binary data, or is UTF-16 or UTF-32 that is damaged"):
        decode(data, "a")


def test_what_is_not_text_is_refused(tmp_path):
    (tmp_path / "box.gml").write_bytes(bytes(range(256)))
    for name, problem in (("box.gml", "binary"), ("bux.gml", "Did you mean 'box.gml'"), (".", "is a folder")):
        with pytest.raises(InputError, match=problem):
            read_text(tmp_path / name)
