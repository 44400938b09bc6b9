"""Timing on a busy machine: processor time, short turns taken in rotation, and medians."""

import statistics
import time
from collections.abc import Callable, Mapping

ROUNDS = 3
# Steps in a turn. Contenders that swap this often meet the same noise.
TURN = 10

Step = Callable[[], object]


def seconds_of(work: Step, times: int = 1) -> float:
    """The processor time that doing something so many times takes."""
    start = time.process_time()
    for _ in range(times):
        work()
    return time.process_time() - start


def side_by_side(contenders: Mapping[str, tuple[Step, int]]) -> dict[str, float]:
    """Milliseconds a step for each contender, given as its step and how many to play."""
    spent = dict.fromkeys(contenders, 0.0)
    turns = max(steps for _, steps in contenders.values()) // TURN or 1
    for turn in range(turns):
        for name, (step, steps) in contenders.items():
            spent[name] += seconds_of(step, steps * (turn + 1) // turns - steps * turn // turns)
    return {name: 1000 * spent[name] / steps for name, (_, steps) in contenders.items()}


def medians(play_round: Callable[[], dict[str, float]], rounds: int = ROUNDS) -> dict[str, float]:
    """The median of each figure over several rounds."""
    results = [play_round() for _ in range(rounds)]
    return {name: statistics.median(result[name] for result in results) for name in results[0]}


def report(what: str, figure: float, unit: str, *, most: float | None = None, least: float | None = None) -> bool:
    """Print a figure, and say whether it is within its bound."""
    is_met = (most is None or figure <= most) and (least is None or figure >= least)
    bound = ", ".join(f"at {word} {limit:g}" for word, limit in (("least", least), ("most", most)) if limit is not None)
    verdict = bound and f"{bound}: {'met' if is_met else 'MISSED'}"
    print(f"  {what:<50}{figure:>10.2f} {unit:<12}{verdict}".rstrip(), flush=True)
    return is_met
