import pytest

from tests.gml.expectations import all_cases, read_cases


@pytest.mark.parametrize("case", all_cases(), ids=str)
def test_language(case):
    case.check(case.game())


@pytest.mark.parametrize(
    "source",
    [
        "show_debug_message(1); // expect: 2",
        "show_debug_message(1); show_debug_message(1); // expect: 1",
        "a = 1; // expect error: unset",
        "a = b; // expect error: something else",
        "a = b;\n// expect error: read before it is set",
        "show_debug_message(1); a = b; // expect: 1",
    ],
)
def test_an_unmet_expectation_fails(tmp_path, source):
    (path := tmp_path / "case.gml").write_text(source)
    case = read_cases(path)[0]
    with pytest.raises(AssertionError):
        case.check(case.game())
