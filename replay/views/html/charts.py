"""Line charts as inline SVG, without scripts.

Text and axes take the page's `color`. A page may set the lines' colours as `--series-0` to `--series-7`.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from replay.views.html.pages import render

COLOURS = ("#2a78c5", "#d9601f", "#1d9470", "#b5509c", "#a68200", "#7a66d6", "#d1434f", "#6b7b86")

_WIDTH, _LEFT, _TOP, _BOTTOM = 360, 32, 10, 24
_PLOT_HEIGHT = 170
_LINE_HEIGHT = 13
_LETTER = 7.2
_LONGEST_NAME = 18
_MOST_DOTS = 24
_DASHES = ("none", "6 3", "2 3")


class Series(NamedTuple):
    """A value of `None` has no point; the line goes on to the next."""

    name: str
    values: Sequence[float | None]
    colour: int


class _Line(NamedTuple):
    name: str
    colour: str
    dashes: str
    points: list[tuple[float, float]]
    name_at: float = 0

    @property
    def ends_at(self) -> float:
        """The height of the last point."""
        _, y = self.points[-1]
        return y


def line_chart(series: Sequence[Series], labels: Sequence[str], description: str) -> Markup:
    """One line for each series, named at its end. `description` is read out in place of the picture."""
    series = [each for each in series if any(value is not None for value in each.values)]
    if not series:
        return Markup()
    ticks = _ticks([value for each in series for value in each.values if value is not None])
    names = _told_apart([each.name for each in series])
    series = [each._replace(name=name) for each, name in zip(series, names, strict=True)]
    right = max(_WIDTH - 16 - _LETTER * max(map(_width, names)), _WIDTH / 2)
    bottom = _TOP + max(_PLOT_HEIGHT, _LINE_HEIGHT * len(series))

    def x(index: int) -> float:
        return round(_LEFT + 6 + (right - _LEFT - 6) * index / max(len(labels) - 1, 1), 1)

    def y(value: float) -> float:
        return round(bottom - (bottom - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    lines = [_line(s, [(x(n), y(v)) for n, v in enumerate(s.values) if v is not None]) for s in series]
    svg = render(
        "chart.svg",
        description=description,
        size=(round(right + 16 + _LETTER * max(map(_width, names))), bottom + _BOTTOM),
        left=_LEFT,
        right=round(right, 1),
        ticks=[(tick, y(tick)) for tick in ticks],
        labels=[(labels[index], x(index)) for index in _labelled(labels, right - _LEFT)],
        lines=_names_apart(lines, bottom),
        dots=len(labels) <= _MOST_DOTS,
    )
    return Markup(svg)


def _told_apart(names: list[str]) -> list[str]:
    """A long name loses its end, or else its middle. If they would then look alike, all stay whole."""
    for tail in 0, _LONGEST_NAME // 2:
        head = _LONGEST_NAME - tail - 1
        short = [n if len(n) <= _LONGEST_NAME else f"{n[:head]}…{n[len(n) - tail :]}" for n in names]
        if len(set(short)) == len(names):
            return short
    return names


def _width(text: str) -> int:
    return sum(2 if character >= "\u2e80" else 1 for character in text)


def _line(series: Series, points: list[tuple[float, float]]) -> _Line:
    lap, index = divmod(series.colour, len(COLOURS))
    colour = f"var(--series-{index}, {COLOURS[index]})"
    return _Line(series.name, colour, _DASHES[lap % len(_DASHES)], points)


def _ticks(values: list[float]) -> list[int]:
    """About five round numbers that span the values."""
    low, high = min(values), max(values)
    rough = max((high - low) / 5, 1)
    unit: int = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _labelled(labels: Sequence[str], room: float) -> list[int]:
    """As many labels as fit, the last among them."""
    need = _LETTER * max(map(len, labels)) + 5
    every = math.ceil(need * max(len(labels) - 1, 1) / room)
    return list(range(len(labels) - 1, -1, -every))


def _names_apart(lines: list[_Line], bottom: float) -> list[_Line]:
    """Each name as near to its line's end as the others allow."""
    lines = sorted(lines, key=lambda line: line.ends_at)
    placed, lowest = [], -math.inf
    for count, line in enumerate(lines):
        room_below = _LINE_HEIGHT * (len(lines) - 1 - count)
        lowest = min(max(line.ends_at, lowest + _LINE_HEIGHT), bottom - room_below)
        placed.append(line._replace(name_at=round(lowest, 1)))
    return placed
