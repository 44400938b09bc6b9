"""Run the benchmarks, or those named: `python -m tests.benchmarks [NAME...]`.

A benchmark is a module here with a `main()`. It prints what it measured, and returns False if it missed its goal.
"""

import argparse
import importlib
import sys
from functools import partial
from pathlib import Path


def main():
    paths = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    modules = {path.stem: importlib.import_module(f"{__package__}.{path.stem}") for path in paths}
    benchmarks = {name: module.main for name, module in modules.items() if hasattr(module, "main")}
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description="Measure gmlike's speed.")
    parser.add_argument("names", metavar="NAME", nargs="*", help=f"any of: {', '.join(benchmarks)} (default: all)")
    parser.add_argument("--projects", metavar="FOLDER", type=Path, help="the public games that `heavy` plays")
    args = parser.parse_args()
    names = args.names or list(benchmarks)
    benchmarks["heavy"] = partial(benchmarks["heavy"], args.projects)
    if unknown := [name for name in names if name not in benchmarks]:
        parser.error(f"there is no benchmark '{unknown[0]}'. The benchmarks are: {', '.join(benchmarks)}")
    missed = []
    for name in names:
        print(f"{name}:", flush=True)
        if benchmarks[name]() is False:
            missed.append(name)
    if missed:
        print(f"missed their goals: {', '.join(missed)}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
