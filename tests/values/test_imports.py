import ast

from tests.generate import ROOT


def test_values_import_no_higher_layer_even_for_types():
    # import-linter is set to skip imports under TYPE_CHECKING, which the engine's own modules need.
    nodes = [node for path in (ROOT / "gmlike/values").glob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [f"{node.module}.{each.name}" for node in nodes if isinstance(node, ast.ImportFrom) for each in node.names]
    names += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    used = {name.split(".")[1] for name in names if name.startswith("gmlike.")}
    assert {"values"} <= used <= {"values", "errors", "exact_maths", "profile"}
