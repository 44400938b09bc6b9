"""Finding the first step at which two runs differ."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from gmlike.assets.rooms import LOWEST_ID
from gmlike.regression.detail import DRAWING, EFFECTS, GLOBAL_DEFAULTS, MESSAGES
from gmlike.regression.encoding import Json, Numbered, PlainObject
from gmlike.regression.recording import Line
from gmlike.regression.states import GLOBALS_SUBJECT, State, Subject, gml_id

_SCALARS = frozenset({int, float, str, bool})
# A value with one of these keys holds numbers that identify something, to which no tolerance applies.
_IDENTIFYING = ("number", "pointer", "cycle", "again", "digest")
_OLD_CALLABLES = [{"python": name} for name in ("function", "method", "partial")]


class Absence(Enum):
    """The placeholder for a variable that one run does not have."""

    NOT_SET = "not set"


@dataclass(frozen=True)
class Coverage:
    """What a run was watching. Something missing from a run is a difference only if covered. None means everything."""

    objects: Collection[str] | None = None
    # Variable names, by object name.
    variables: Mapping[str, Collection[str]] | None = None
    # The keys of a trace line that were recorded. Only "probes" and "room" are looked up.
    keys: Collection[str] | None = None


class Difference(NamedTuple):
    """One difference between two runs. For an "instance", the values say whether it exists."""

    kind: Literal["variable", "instance", "room", "probes", "sounds", "end"]
    expected: Json
    actual: Json
    subject: Subject | None = None
    variable: str = ""

    @property
    def is_of_calls(self) -> bool:
        """Whether it is in what was drawn or heard."""
        return self.kind == "sounds" or self.variable in (DRAWING, EFFECTS)


class Comparison:
    """Compares two runs step by step, up to the first difference. Numbers within `tolerance` match; true equals 1."""

    def __init__(
        self,
        expected: Iterable[Line],
        actual: Iterable[Line],
        *,
        tolerance: float = 0,
        coverage: tuple[Coverage, Coverage] = (Coverage(), Coverage()),
        sampled: Collection[int] | None = None,
    ) -> None:
        # The steps at which both runs recorded their values. None means every step.
        self.sampled = None if sampled is None else frozenset(sampled)
        self.tolerance = tolerance
        # The steps whose values one run did not observe. Only a trace from the GML recorder has any.
        self.gaps: set[int] = set()
        self.expected, self.actual = State(self.gaps, self.sampled), State(self.gaps, self.sampled)
        self._coverage = coverage
        # The differences at the last step read, the most informative first. Empty if the runs agree.
        self.differences: list[Difference] = []
        # How many pairs of values were compared.
        self.compared = 0
        # An ordered set of what only one run records, as "object" or "object.variable".
        self.skipped: dict[str, None] = {}
        # How many of the values met so far the recorder could not know.
        self._unknown = 0
        # Whether digests differed that a tolerance cannot be applied to.
        self.skipped_digests = False
        self.first_input_difference: int | None = None
        # The message of an error that ends both runs.
        self.shared_error: str | None = None
        self._ids_match = True
        # If both runs record every object, an id that refers to different instances is itself reported as a
        # difference. So variables that hold ids can be compared with a plain `==`.
        self._covers_all_objects = all(side.objects is None for side in coverage)
        # The ids of unwatched instances that variables refer to, paired on first sight. One dict for each direction.
        self._paired: tuple[dict[int, int], dict[int, int]] = {}, {}
        for lines in zip(expected, actual, strict=False):
            self.differences = sorted(self._compare_step(*lines), key=_rank)
            if self.differences:
                break
        if self.gaps:
            first, *others = sorted(self.gaps)
            listed = ", ".join(map(str, [first, *others[:4]])) + (", ..." if len(others) > 4 else "")
            self.skipped = {f"the values at step{'s' if others else ''} {listed}": None} | self.skipped

    @property
    def step(self) -> int:
        """The last step read."""
        return self.expected.step

    @property
    def sampled_so_far(self) -> list[int]:
        """The sampled steps up to the last one read, in order. Empty if the runs were not sampled."""
        return sorted(step for step in self.sampled or () if step <= self.step)

    def _compare_step(self, first: Line, second: Line) -> Iterator[Difference]:
        expected, actual = self.expected, self.actual
        if first.get("unobserved") or second.get("unobserved"):
            self.gaps.add(self.step + 1)
        changed = {*expected.take(first), *actual.take(second)}
        if self.first_input_difference is None and expected.controls != actual.controls:
            self.first_input_difference = self.step
        if len(first) == len(second) == 1 and not changed:
            return
        endings = _ending(first), _ending(second)
        if "error" in (first.get("end"), second.get("end")):
            # The step stopped half way, so its values are not compared.
            if endings[0] != endings[1]:
                yield Difference("end", *endings)
            else:
                self.shared_error = first.get("error") or "an error"
            return
        if self.step in self.gaps:
            # The recorder sees Game End without knowing whether the game or the player asked for it.
            if endings[0] != endings[1] and {first.get("end"), second.get("end")} != {"closed", "game_end"}:
                yield Difference("end", *endings)
            return
        if self._covers("room") and expected.room != actual.room:
            yield Difference("room", expected.room, actual.room)
        subjects = sorted(changed, key=lambda it: (expected.ids.get(it, float("inf")), actual.ids.get(it, 0), it))
        self._ids_match &= all(expected.ids[it] == actual.ids[it] for it in subjects if self._in_both(it))
        for subject in subjects:
            yield from self._compare_subject(subject)
        probes = first.get("probes") or [], second.get("probes") or []
        if any(probes) and not self.gaps and self._covers("probes"):
            self.compared += 1
            if not self.agree(*probes):
                yield Difference("probes", *probes)
        sounds = first.get("sounds") or [], second.get("sounds") or []
        if any(sounds):
            self.compared += 1
            if not self.agree(*sounds):
                yield Difference("sounds", *sounds)
        if endings[0] != endings[1]:
            yield Difference("end", *endings)

    def _in_both(self, subject: Subject) -> bool:
        return subject in self.expected.ids and subject in self.actual.ids

    def _covers(self, key: str) -> bool:
        return all(side.keys is None or key in side.keys for side in self._coverage)

    def _compare_subject(self, subject: Subject) -> Iterator[Difference]:
        first, second = self.expected.variables.get(subject), self.actual.variables.get(subject)
        if first is None or second is None:
            objects = self._coverage[first is not None].objects
            if objects is not None and subject.object not in objects:
                self.skipped[subject.object] = None
            elif first is not second:
                yield Difference("instance", first is not None, second is not None, subject)
            return
        if subject == GLOBALS_SUBJECT:
            # Every World has these, so their defaults do not show that a trace holds anything.
            unused = [
                name for name, it in GLOBAL_DEFAULTS.items() if name in first and first[name] == second.get(name) == it
            ]
            self.compared -= len(unused)
        if self._covers_all_objects and self._ids_match and not self.gaps and first == second:
            self.compared += len(first)
            return
        before = self.expected.recent[-1].before.get(subject, first), self.actual.recent[-1].before.get(subject, second)
        earlier = before[0] or {}, before[1] or {}
        for name in first | second:
            if name in first and name in second:
                unknown, one, other = self._unknown, first[name], second[name]
                # A large value that neither run has changed is not walked again.
                is_known = (
                    isinstance(one, (list, dict)) and one is earlier[0].get(name) and other is earlier[1].get(name)
                )
                if (self.gaps or not is_known or not self._ids_match) and not self.agree(one, other):
                    yield Difference("variable", first[name], second[name], subject, name)
                if self._unknown == unknown:
                    self.compared += 1
                else:
                    whole = not isinstance(first[name], list) and "struct" not in _tags(first[name])
                    self.skipped[f"{'' if whole else 'part of '}{subject.object}.{name}"] = None
            elif self._would_record(self._coverage[name in first], subject, name):
                values = first.get(name, Absence.NOT_SET), second.get(name, Absence.NOT_SET)
                yield Difference("variable", *values, subject, name)
            else:
                self.skipped[f"{subject.object}.{name}"] = None

    @staticmethod
    def _would_record(coverage: Coverage, subject: Subject, name: str) -> bool:
        if subject == GLOBALS_SUBJECT and coverage.objects is not None and subject.object not in coverage.objects:
            return False
        return coverage.variables is None or name in coverage.variables.get(subject.object, ())

    def agree(self, first: Json, second: Json) -> bool:
        """Whether a value of the expected run and one of the actual run count as the same."""
        if isinstance(first, (int, float)) and isinstance(second, (int, float)):
            return first == second or (max(abs(first), abs(second)) < 1e308 and abs(first - second) <= self.tolerance)
        if isinstance(first, list) and isinstance(second, list):
            if not self.gaps and first == second and _SCALARS.issuperset(map(type, first)):
                return True
            return len(first) == len(second) and all(map(self.agree, first, second))
        if self.gaps and (verdict := self._agree_as_recorded(first, second)) is not None:
            return verdict
        if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
            if "instance" in first:
                return self._same_instance(first["instance"], second["instance"])
            if "struct" in first:
                return self._same_variables(first["struct"], second["struct"])
            if self.tolerance and "calls" in first and first.get("digest") != second.get("digest"):
                self.skipped_digests = True
                return all(first[key] == second[key] for key in first if key != "digest")
            if first.keys().isdisjoint(_IDENTIFYING):
                return all(self.agree(first[key], second[key]) for key in first)
        # Earlier releases wrote only the type of a Python object or function.
        if "python" in _tags(first) and (isinstance(second, PlainObject) or _tags(second) & {"function", "method"}):
            return True
        return bool(first == second)

    def _same_variables(self, first: dict[str, Json], second: dict[str, Json]) -> bool:
        for name in first.keys() ^ second.keys():
            # Where one struct holds a method in a variable, the other's class may define it.
            value = first[name] if name in first else second[name]
            if "method" not in _tags(value) and value not in _OLD_CALLABLES:
                return False
        return all(self.agree(value, second[name]) for name, value in first.items() if name in second)

    def _agree_as_recorded(self, first: Json, second: Json) -> bool | None:
        """Compare values in the forms that only the GML recorder writes. None for any others."""
        if "instance" in _tags(first) or "instance" in _tags(second):
            ids = _instance_id(first), _instance_id(second)
            return ids[0] is not None and ids[1] is not None and self._same_instance(ids[0], ids[1])
        for one, other in ((first, second), (second, first)):
            if "int64" in _tags(one) and isinstance(other, int):
                return int(one["int64"]) == other
            # An older GameMaker has plain numbers for assets and handles.
            if isinstance(other, Numbered) and _is_index(one):
                return bool(one == other.number)
            is_handle = _is_index(one) and _tags(other) & {"ref", "asset"}
            if is_handle or ("unknown" in _tags(one) and (isinstance(other, (dict, list)) or _is_index(other))):
                self._unknown += 1
                return True
        return None

    def _same_instance(self, first: int, second: int) -> bool:
        if self.gaps:
            one, other = self.expected.by_gml_id.get(first), self.actual.by_gml_id.get(second)
        else:
            one, other = self.expected.subjects.get(first), self.actual.subjects.get(second)
        if one and other:
            return one == other
        if any(subject and self._in_both(subject) for subject in (one, other)):
            return False
        if self._ids_match and not self.gaps:
            return first == second
        forward, back = self._paired
        return forward.setdefault(first, second) == second and back.setdefault(second, first) == first


def _rank(difference: Difference) -> int:
    """Causes before their effects: variables, then the camera and the like, then what was drawn and heard."""
    if difference.kind == "end":
        return 3
    return 2 if difference.is_of_calls or difference.variable == MESSAGES else int(difference.variable.startswith("@"))


def _tags(value: Json) -> Set[str]:
    return value.keys() if isinstance(value, dict) else frozenset()


def _is_index(value: Json) -> bool:
    return type(value) in (int, float) and value >= 0 and value % 1 == 0


def _instance_id(value: Json) -> int | None:
    """The GML id in a reference to an instance, or in a number that may be one."""
    if "instance" in _tags(value):
        return gml_id(value, "instance")
    return int(value) if _is_index(value) and value >= LOWEST_ID else None


def _ending(line: Line) -> str:
    """What a run does after a line, as words that can follow "the run"."""
    match line.get("end"):
        case None:
            return "continues"
        case "error":
            return f"fails ({line.get('error') or 'an error'})"
        case "game_end":
            return "ends the game"
    return "stops here"
