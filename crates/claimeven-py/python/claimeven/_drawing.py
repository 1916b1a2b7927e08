"""Boards as SVG, for notebooks."""

from collections.abc import Iterator
from html import escape
from typing import Any

_CELL = 36
_COLOURS = {None: "#fff", "first": "#d6332b", "second": "#f4c430"}


def svg(layout: dict[str, Any], title: str) -> str:
    """A picture of `Position.layout`."""
    if layout["kind"] == "grid":
        width, height, shapes = len(layout["columns"]), len(layout["columns"][0]) + 1, _grid(layout)
    elif layout["kind"] == "cube":
        width, height, shapes = 20, 6, _cube(layout)
    elif layout["kind"] == "pits":
        width, height, shapes = len(layout["pits"][0]) + 2, 4, _pits(layout)
    else:
        width, height, shapes = 3 + (min(max(layout["heaps"]), 40) + 3) // 4, len(layout["heaps"]), _heaps(layout)
    size = f'width="{width * _CELL}" height="{height * _CELL}" viewBox="0 0 {width} {height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="sans-serif" font-size=".4"'
        f' text-anchor="middle"><title>{escape(title)}</title>{_panel(0, 0, width, height, "#fff")}{"".join(shapes)}</svg>'
    )


def _panel(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx=".15" fill="{colour}"/>'


def _text(x: float, y: float, text: object) -> str:
    return f'<text x="{x + 0.5}" y="{y + 0.64}" fill="#222">{text}</text>'


def _disc(x: float, y: float, owner: str | None, wins: bool = False) -> str:
    """The second player's discs have a hole, so that they differ by more than colour."""
    centre, ring = f'cx="{x + 0.5}" cy="{y + 0.5}"', ' stroke="#111" stroke-width=".1"' if wins else ""
    hole = f'<circle {centre} r=".15" fill="#7a5c00"/>' if owner == "second" else ""
    return f'<circle {centre} r=".4" fill="{_COLOURS[owner]}"{ring}/>{hole}'


def _grid(layout: dict[str, Any]) -> Iterator[str]:
    rows = len(layout["columns"][0])
    yield _panel(0, 0, len(layout["columns"]), rows, "#2456b3")
    for x, column in enumerate(layout["columns"]):
        yield _text(x, rows, x + 1)
        for row, owner in enumerate(column):
            yield _disc(x, rows - 1 - row, owner, [x, row] in layout["winning"])


def _cube(layout: dict[str, Any]) -> Iterator[str]:
    for level in range(4):
        left = 1 + 5 * level
        yield _text(left + 1.5, 0, f"level {level + 1}") + _panel(left, 1, 4, 4, "#2456b3")
        yield from (_text(left + at, 5, "abcd"[at]) + _text(left - 0.8, 4 - at, at + 1) for at in range(4))
        for peg, beads in enumerate(layout["pegs"]):
            yield _disc(left + peg % 4, 4 - peg // 4, beads[level], [peg, level] in layout["winning"])


def _pits(layout: dict[str, Any]) -> Iterator[str]:
    count = len(layout["pits"][0])
    yield _panel(0, 1, count + 2, 2, "#b98a55")
    for side, (row, store) in enumerate(zip(layout["pits"], layout["stores"], strict=True)):
        end = 0 if side else count + 1
        yield _panel(end + 0.1, 1.1, 0.8, 1.8, "#fff") + _text(end, 1.5, store)
        for pit, seeds in enumerate(row):
            x = count - pit if side else pit + 1
            yield _disc(x, 2 - side, None) + _text(x, 2 - side, seeds) + _text(x, 0 if side else 3, pit + 1)


def _heaps(layout: dict[str, Any]) -> Iterator[str]:
    for y, count in enumerate(layout["heaps"]):
        yield _text(0.7, y, f"heap {y + 1}: {count}")
        for x in (2.6 + match / 4 for match in range(min(count, 40))):
            yield _panel(x, y + 0.15, 0.08, 0.7, "#c9a063") + _panel(x - 0.03, y + 0.1, 0.14, 0.18, "#d6332b")
