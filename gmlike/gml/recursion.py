"""Cycles in a graph, and which of a game's functions can reach themselves through calls by name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

from gmlike.gml.resolved import Signature

Vertex = TypeVar("Vertex", bound=Hashable)


def _postorder(start: Vertex, edges: Mapping[Vertex, Iterable[Vertex]], seen: set[Vertex]) -> Iterator[Vertex]:
    """A depth-first search that yields unseen vertices in postorder."""
    if start in seen:
        return
    seen.add(start)
    path = [(start, iter(edges.get(start, ())))]
    while path:
        for following in path[-1][1]:
            if following not in seen:
                seen.add(following)
                path.append((following, iter(edges.get(following, ()))))
                break
        else:
            yield path.pop()[0]


def reachable(starts: Iterable[Vertex], edges: Mapping[Vertex, Iterable[Vertex]]) -> set[Vertex]:
    """These vertices, and all that a path leads to from them."""
    seen: set[Vertex] = set()
    return {each for start in starts for each in _postorder(start, edges, seen)}


def components(edges: Mapping[Vertex, Iterable[Vertex]]) -> list[list[Vertex]]:
    """The strongly connected components, by Kosaraju's algorithm. Each comes after those that it has an edge to."""
    backwards: defaultdict[Vertex, list[Vertex]] = defaultdict(list)
    for source, targets in edges.items():
        for target in targets:
            backwards[target].append(source)
    seen: set[Vertex] = set()
    order = [each for start in edges for each in _postorder(start, edges, seen)]
    seen.clear()
    return [list(_postorder(start, backwards, seen)) for start in reversed(order) if start not in seen][::-1]


def on_cycles(edges: Mapping[Vertex, Collection[Vertex]]) -> set[Vertex]:
    """The vertices that can reach themselves."""
    return {each for group in components(edges) for each in group if len(group) > 1 or each in edges.get(each, ())}


def recursive_functions(signatures: Iterable[Signature]) -> set[Signature]:
    """The functions on a cycle of calls by name."""
    return on_cycles({signature: signature.callees for signature in signatures})
