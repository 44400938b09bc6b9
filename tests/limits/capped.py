"""Run commands in one process of limited memory. Takes their words as JSON, and prints each status and report."""

import contextlib
import io
import json
import sys

from gmlike.cli import main

CAP = 2 * 2**30

if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    results = {}
    for name, words in json.load(sys.stdin).items():
        with contextlib.redirect_stderr(report := io.StringIO()), contextlib.redirect_stdout(report):
            results[name] = main(words), report.getvalue()
    json.dump(results, sys.stdout)
