import pytest

from gmlike.errors import InputError
from gmlike.formats.text import decode, read_text

TEXT = "// köşe çizgisi\nx = 1;\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_text_reads_the_same_however_it_was_saved(encoding, mark, newline):
    assert decode((mark + TEXT.replace("\n", newline)).encode(encoding), "a") == TEXT


def test_a_code_page_leaves_the_code_and_any_utf8_intact():
    assert decode(b"// caf\xe9 \x81\n" + TEXT.encode(), "a") == "// café \x81\n" + TEXT


def test_what_is_not_text_is_refused(tmp_path):
    (tmp_path / "box.gml").write_bytes(bytes(range(256)))
    for name, problem in (("box.gml", "binary"), ("bux.gml", "Did you mean 'box.gml'"), (".", "is a folder")):
        with pytest.raises(InputError, match=problem):
            read_text(tmp_path / name)
