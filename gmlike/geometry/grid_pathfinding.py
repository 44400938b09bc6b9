"""A grid of free and forbidden cells, and the breadth-first search of `mp_grid_path`."""

from __future__ import annotations

from collections import deque

from gmlike.values.work import COPY, SCAN, spend

FREE = 0
FORBIDDEN = -1
_WORK_PER_CELL = 0.9


class PathGrid:
    """Cells row by row, inside a forbidden border so that the search needs no bounds checks."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self._stride = columns + 2
        self._cells = [FORBIDDEN] * (self._stride * (rows + 2))
        self.fill(range(columns), range(rows), FREE)

    def _index(self, column: int, row: int) -> int:
        return (row + 1) * self._stride + column + 1

    def get(self, column: int, row: int) -> int:
        """A cell's state. Everything outside is forbidden."""
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        return self._cells[self._index(column, row)] if inside else FORBIDDEN

    def put(self, column: int, row: int, state: int) -> None:
        """Set a cell, if it is inside."""
        if 0 <= column < self.columns and 0 <= row < self.rows:
            self._cells[self._index(column, row)] = state

    def fill(self, columns: range, rows: range, state: int) -> None:
        """Set a block of cells, all of which are inside."""
        spend(len(rows) * (len(columns) + 30), SCAN)
        for row in rows if columns else ():
            first = self._index(columns.start, row)
            self._cells[first : first + len(columns)] = [state] * len(columns)

    def route(self, start: tuple[int, int], goal: tuple[int, int], diagonal: bool) -> list[tuple[int, int]] | None:
        """The cells strictly between two cells on a shortest route; None if there is no route.

        Among equally short routes, the order in which neighbours are tried decides, so that order is GameMaker's.
        """
        if FORBIDDEN in (self.get(*start), self.get(*goal)):
            return None
        here = self._index(*goal)
        distances = self._breadth_first(self._index(*start), here, diagonal)
        if distances[here] == FREE:
            return None
        left, right, up, down = -1, 1, -self._stride, self._stride
        moves = [left, right, up, down, *((left + down, right + down, left + up, right + up) if diagonal else ())]
        cells = []
        for distance in range(distances[here] - 1, 1, -1):
            here = next(here + move for move in moves if distances[here + move] == distance)
            cells.append((here % self._stride - 1, here // self._stride - 1))
        return cells[::-1]

    def _breadth_first(self, start: int, goal: int, diagonal: bool) -> list[int]:
        """Each cell's distance from the start plus 1, filled in breadth first until the goal is reached."""
        left, right, up, down = -1, 1, -self._stride, self._stride
        corners = ((left, down), (left, up), (right, down), (right, up)) if diagonal else ()
        distances = self._cells.copy()
        distances[start] = 1
        frontier = deque([start])
        spend(len(distances), COPY)
        distance = 1
        while frontier and distances[goal] == FREE:
            here = frontier.popleft()
            if distances[here] > distance:
                distance = distances[here]
                spend(len(frontier) + 1, _WORK_PER_CELL)
            sides = [move for move in (left, right, up, down) if distances[here + move] == FREE]
            # A diagonal move needs both of the cells beside it to be free and unvisited.
            diagonals = [a + b for a, b in corners if a in sides and b in sides and distances[here + a + b] == FREE]
            for move in sides + diagonals:
                distances[here + move] = distances[here] + 1
                frontier.append(here + move)
        return distances
