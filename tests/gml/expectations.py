"""Reading the language tests: GML files that carry what they must print.

// options: dialect=1.x target=windows    on the first line; settings of `Profile`. With no target, both are tried
// expect: TEXT                           the next line of output
// expect error: TEXT                     a fault on this line, whose message holds TEXT
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from gmlike import CompileError, GameError
from gmlike.assets import Code
from gmlike.formats.text import read_text
from gmlike.loading import script_game, start
from gmlike.profile import Profile

FOLDER = Path(__file__).with_name("language")


@dataclass(frozen=True)
class Case:
    path: Path
    source: str
    profile: Profile
    output: list[str]
    # Line numbers and parts of messages.
    errors: list[tuple[int, str]]

    def __str__(self):
        return f"{self.path.parent.name}/{self.path.stem}-{self.profile.target}"

    def game(self):
        """The file as a game. Text before a `#define main` line is a script file of other functions."""
        library, marker, main = self.source.rpartition("#define main\n")
        codes = [Code(library, "library.gml")] if marker else []
        first_line = (library + marker).count("\n") + 1
        return script_game([*codes, Code(main, self.path.name, ((0, first_line, 1),))], self.profile)

    def check(self, game):
        """Play a game, which may be a port of this one, and compare what it prints and how it fails."""
        output, errors = [], []
        try:
            start(game, prepare=lambda world: setattr(world.console, "output", output.append))
        except CompileError as error:
            errors = [(problem.place.line, problem.message) for problem in error.problems]
        except GameError as error:
            errors = [(error.stack[0][1].line, error.message)]
        assert len(errors) == len(self.errors), f"failed with {errors}, not {self.errors}"
        for (line, message), (wanted_line, part) in zip(errors, self.errors, strict=True):
            assert line == wanted_line and part in message, f"line {line}: {message}, not line {wanted_line}: {part}"
        wrong = [
            f"line {n} is {a!r}, not {b!r}"
            for n, (a, b) in enumerate(zip(output, self.output, strict=False), 1)
            if a != b
        ]
        assert output == self.output, f"printed {len(output)} lines of {len(self.output)}: {'; '.join(wrong)}"


def read_cases(path):
    """A file's case for each target that it is run on."""
    source = read_text(path)
    header = re.match(r"// options:(.*)", source)
    options = dict(word.split("=") for word in header[1].split()) if header else {}
    targets = [options.pop("target")] if "target" in options else ["html5", "windows"]
    profile = Profile.of_dialect(options.pop("dialect", "2.3"))
    profile = replace(profile, gamemaker=options.pop("gamemaker", profile.gamemaker))
    profile = replace(profile, **{name: {"true": True, "false": False}[value] for name, value in options.items()})
    output = re.findall(r"// expect:(?: |$)(.*)", source, re.MULTILINE)
    errors = [
        (number, match[1])
        for number, line in enumerate(source.split("\n"), 1)
        if (match := re.search(r"// expect error: (.+)", line))
    ]
    assert output or errors, f"{path} expects nothing"
    return [Case(path, source, replace(profile, target=target), output, errors) for target in targets]


def all_cases():
    return [case for path in sorted(FOLDER.glob("*/*.gml")) for case in read_cases(path)]
