"""The parts of HTML from which results draw themselves in a notebook."""

from collections.abc import Iterable
from html import escape


class Html(str):
    """Markup. Any other text is escaped where it is put into some."""


def _markup(part: object) -> str:
    return part if isinstance(part, Html) else escape(str(part))


def element(tag: str, *parts: object, style: str = "") -> Html:
    """A part that is None is left out."""
    contents = "".join(_markup(part) for part in parts if part is not None)
    return Html(f'<{tag} style="{style}">{contents}</{tag}>' if style else f"<{tag}>{contents}</{tag}>")


def beside(*parts: object) -> Html:
    """Side by side, where there is room."""
    cells = (element("div", part, style="max-width:30em") for part in parts if part is not None)
    return element("div", *cells, style="display:flex;flex-wrap:wrap;gap:1.5em;align-items:start")


def table(titles: Iterable[str], rows: Iterable[Iterable[object]]) -> Html:
    head = element("tr", *(element("th", title) for title in titles))
    body = (element("tr", *(element("td", cell) for cell in row)) for row in rows)
    return element("table", element("thead", head), element("tbody", *body))


def percent(share: float | None, interval: tuple[float, float] | None = None) -> str:
    if share is None:
        return "–"
    return f"{share:.0%} ({interval[0]:.0%} to {interval[1]:.0%})" if interval else f"{share:.0%}"


def graph(heights: list[float], dots: Iterable[int], title: str) -> Html:
    """A line through `heights`, which go from -1 to 1, with a dot at each of those places."""
    step = 400 / max(1, len(heights) - 1)
    points = [(round(8 + step * place), round(56 - 48 * height)) for place, height in enumerate(heights)]
    circles = "".join(f'<circle cx="{points[at][0]}" cy="{points[at][1]}" r="4" fill="#d6332b"/>' for at in dots)
    return Html(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="416" height="112" role="img"><title>{escape(title)}</title>'
        '<path d="M8 56H408" stroke="#999"/><polyline fill="none" stroke="#3b73d9" stroke-width="2" '
        f'points="{" ".join(f"{x},{y}" for x, y in points)}"/>{circles}</svg>'
    )
