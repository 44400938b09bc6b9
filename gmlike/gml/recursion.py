"""Which of a game's functions can reach themselves through calls by name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from gmlike.gml.resolved import Signature


def _postorder(
    start: Signature, edges: Mapping[Signature, Iterable[Signature]], seen: set[Signature]
) -> Iterator[Signature]:
    """A depth-first search that yields unseen functions in postorder."""
    if start in seen:
        return
    seen.add(start)
    path = [(start, iter(edges[start]))]
    while path:
        if following := next((each for each in path[-1][1] if each not in seen), None):
            seen.add(following)
            path.append((following, iter(edges[following])))
        else:
            yield path.pop()[0]


def recursive_functions(signatures: Iterable[Signature]) -> set[Signature]:
    """The functions on a cycle of calls, found by Kosaraju's algorithm for strongly connected components."""
    callees = {signature: signature.callees for signature in signatures}
    callers: dict[Signature, list[Signature]] = {signature: [] for signature in callees}
    for caller, called in callees.items():
        for callee in called:
            callers[callee].append(caller)
    seen: set[Signature] = set()
    order = [each for start in callees for each in _postorder(start, callees, seen)]
    seen.clear()
    components = (list(_postorder(start, callers, seen)) for start in reversed(order))
    return {each for component in components for each in component if len(component) > 1 or each in callees[each]}
