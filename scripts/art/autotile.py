"""Matches auto-layer rules as LDtk does, so that the editor repaints the same edges."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from canvas import Point

AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


class Rule(NamedTuple):
    # One is picked at random.
    tiles: Sequence[int]
    # What each nearby cell must hold: a value or a group, or if negative, anything else.
    needs: Mapping[Point, int]
    # The value of the cells beyond the level's edge.
    outside: int

    @property
    def pattern(self) -> list[int]:
        return [self.needs.get(offset, 0) for offset in AROUND]


def any_of(group: int) -> int:
    """What a pattern holds to ask for any value of a group."""
    return (group + 1) * 1000


def _fits(rule: Rule, rows: Sequence[Sequence[int]], groups: Sequence[int], cell: Point) -> bool:
    for (dx, dy), need in rule.needs.items():
        x, y = cell[0] + dx, cell[1] + dy
        is_inside = 0 <= y < len(rows) and 0 <= x < len(rows[0])
        value = rows[y][x] if is_inside else rule.outside
        holds = value > 0 and abs(need) in (value, any_of(groups[value - 1]))
        if holds != (need > 0):
            return False
    return True


def first_match(
    rules: Sequence[Rule], rows: Sequence[Sequence[int]], groups: Sequence[int], cell: Point
) -> int | None:
    """The index of the rule that paints a cell. `groups` has the group of each value from 1."""
    for index, rule in enumerate(rules):
        if _fits(rule, rows, groups, cell):
            return index
    return None
