"""Port some games' code, count its helper calls, and type-check it.

    python tests/porting/measure_ports.py [SOURCE]...

With no SOURCE it takes the example rooms and the games in cases/. Exits 1 if mypy finds an error.
"""

import ast
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from gmlike import loading
from gmlike.porting.code import port_game

HERE = Path(__file__).parent
EXAMPLES = [*sorted((HERE.parents[1] / "rooms").glob("*.toml")), *sorted((HERE / "cases").glob("*.toml"))]
# mypy would pass anything if it could not see gmlike's types, so it must find the typo in this.
CANARY = "from gmlike import Instance\n\ndef step(self: Instance) -> None:\n    self.image_angel = 0\n"


def count(text):
    """A module's lines of code, its calls of `gmlike.runtime`, and its annotations."""
    nodes = list(ast.walk(ast.parse(text)))
    imports = (node for node in nodes if isinstance(node, ast.ImportFrom) and node.module == "gmlike.runtime")
    helpers = {alias.asname or alias.name for node in imports for alias in node.names}
    spare = {node.vararg for node in nodes if isinstance(node, ast.arguments)}
    typed = [node.annotation for node in nodes if isinstance(node, (ast.AnnAssign, ast.arg)) and node not in spare]
    annotations = [ast.unparse(annotation) for annotation in typed if annotation]
    return Counter(
        lines=sum(bool(line.strip()) and not line.strip().startswith("#") for line in text.splitlines()),
        calls=sum(isinstance(node, ast.Call) and getattr(node.func, "id", "") in helpers for node in nodes),
        annotations=len(annotations),
        untyped=annotations.count("Value"),
    )


def row(name, counts):
    per_100, untyped = 100 * counts["calls"] / (counts["lines"] or 1), counts["untyped"] / (counts["annotations"] or 1)
    return f"{name[:44]:44} {counts['lines']:6} {per_100:16.1f} {untyped:8.0%} {counts['errors']:7}"


def main():
    sources = [Path(word) for word in sys.argv[1:]] or EXAMPLES
    counts = [Counter() for _ in sources]
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "canary.py").write_text(CANARY)
        for number, source in enumerate(sources):
            for name, text in port_game(loading.read(source)).files.items():
                # A port's own imports are relative, so each package can have a name of its own.
                path = Path(scratch, f"port_{number}", *Path(name).parts[1:])
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
                counts[number] += count(text)
        command = [sys.executable, "-m", "mypy", "--check-untyped-defs", "."]
        result = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8")
    errors = [line for line in result.stdout.splitlines() if ": error: " in line]
    if sum(line.startswith("canary.py") and "image_angel" in line for line in errors) != 1:
        sys.exit(f"mypy did not find the planted error:\n{result.stdout}{result.stderr}")
    for line in (line for line in errors if not line.startswith("canary.py")):
        package, *rest = Path(line.partition(":")[0]).parts
        counts[number := int(package.removeprefix("port_"))]["errors"] += 1
        print(f"{sources[number].name}: {'/'.join(rest)}:{line.partition(':')[2]}")
    print(f"{'':44} {'Lines':>6} {'Helpers per 100':>16} {'Value':>8} {'Errors':>7}")
    print(*(row(source.name, each) for source, each in zip(sources, counts, strict=True)), sep="\n")
    print(row("All", total := sum(counts, Counter())))
    return 1 if total["errors"] else 0


if __name__ == "__main__":
    sys.exit(main())
