"""Line charts, with each line named at its end so that colour is never the only key."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, groupby
from math import ceil, floor

import flet as ft

from scorekeeper.i18n.figures import plain
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import scores
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.widgets.basics import line, named
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.measure import names_within, text_width

MOST_POINTS = 24
"""A long match is drawn from a sample of its rounds."""
FOOT = 22


@dataclass(frozen=True)
class Curves:
    steps: tuple[int, ...]
    values: tuple[tuple[float | None, ...], ...]
    """For each line, its value at each step, or None where its player was away."""
    names: tuple[str, ...]
    colours: tuple[int, ...]
    title: str
    limit: int | None = None
    base: int = 0
    """Where the lines begin, which the scale always shows."""


def race_of(match: Match) -> Curves:
    race = match.race
    last = len(race) - 1
    steps = sorted({round(last * part / MOST_POINTS) for part in range(MOST_POINTS + 1)})
    places = [place for place in range(len(match.everyone)) if any(race[step][place] is not None for step in steps)]
    values = tuple(tuple(race[step][place] for step in steps) for place in places)
    names = tuple(match.everyones_names[place] for place in places)
    colours = tuple(match.everyones_colours[place] for place in places)
    numbers = tuple(match.played_before + step for step in steps)
    return Curves(numbers, values, names, colours, _("Chart of the totals"), match.target)


@component
def Chart(lines: Curves, width: float, height: float) -> ft.Control:
    from flet import canvas  # A phone starts without it.

    size = 16 if width > 330 and height > 240 else 14
    scale_width = size * 2.4
    everything = [lines.base, *(value for values in lines.values for value in values if value is not None)]
    latest = [next(value for value in reversed(values) if value is not None) for values in lines.values]
    name_room = min(width * 0.25, size * max(map(text_width, lines.names)) + 1)
    tag_width = 13 + size * max(text_width(plain(value), bold=True) for value in latest) + name_room
    plot_width = width - tag_width - scale_width
    plot_height = height - FOOT
    # A target that is still far off would flatten the race.
    limit = lines.limit if lines.limit and lines.limit <= max(100, 4 * max(everything)) else None
    low, high = min(everything), max(*everything, limit or lines.base + 1)
    marks = _marks(low, high)
    margin = (high - low) * 0.06
    low = low - margin
    high = high + margin
    first = lines.steps[0]
    last = max(lines.steps[-1], lines.steps[0] + 1)

    def y_of(value: float) -> float:
        return plot_height * (high - value) / (high - low)

    def x_of(step: float) -> float:
        return plot_width * (step - first) / (last - first)

    def across(value: float, colour: str, weight: float, dashes: list[float] | None = None) -> canvas.Shape:
        paint = ft.Paint(color=colour, stroke_width=weight, stroke_dash_pattern=dashes)
        return canvas.Line(0, y_of(value), plot_width, y_of(value), paint)

    shapes = [across(mark, theme.FADED, 1 if mark == lines.base else 0.5) for mark in marks]
    if limit:
        shapes.append(across(limit, theme.RED, 1.2, [5, 6]))
    for colour, values in zip(lines.colours, lines.values, strict=True):
        for _is_away, run in groupby(zip(lines.steps, values, strict=True), lambda point: point[1] is None):
            points: list[ft.OffsetValue] = [(x_of(x), y_of(y)) for x, y in run if y is not None]
            mode, weight = (canvas.PointMode.POLYGON, 3) if len(points) > 1 else (canvas.PointMode.POINTS, 8)
            paint = ft.Paint(color=theme.SEATS[colour], stroke_width=weight, stroke_cap=ft.StrokeCap.ROUND)
            if points:
                shapes.append(canvas.Points(points, mode, paint))
    plot = canvas.Canvas(shapes, left=scale_width, width=plot_width, height=plot_height)
    labels: list[ft.Control] = [
        line(
            plain(mark),
            size - 2,
            theme.MUTED,
            grow=1,
            right=width - scale_width + 5,
            top=max(0, y_of(mark) - size * 0.55),
        )
        for mark in marks
    ]
    if limit:
        labels.append(
            line(
                _("{target} ends the match", target=limit),
                size - 1,
                theme.RED,
                grow=1,
                left=scale_width + 4,
                top=y_of(limit) + 3,
            )
        )
    ends = _spread([y_of(value) - size * 0.6 for value in latest], size * 1.2, plot_height)
    for index, (name, top) in enumerate(zip(names_within(lines.names, size, name_room, bold=False), ends, strict=True)):
        tag: list[ft.Control] = [
            line(plain(latest[index]), size, theme.SEATS[lines.colours[index]], bold=True, grow=1),
            line(name, size, theme.SEATS[lines.colours[index]], grow=1, expand=True),
        ]
        labels.append(ft.Row(tag, spacing=4, left=scale_width + plot_width + 8, right=0, top=top))
    for step in range(last, max(first, 1) - 1, -ceil((last - first) / 6)):
        left = scale_width + max(0, x_of(step) - size * 0.3 * len(str(step)))
        labels.append(line(str(step), size - 1, theme.MUTED, grow=1, left=left, bottom=0))
    finals = scores(lines.names, latest)
    return named(
        _("{title}: {figures}", title=lines.title, figures=finals),
        ft.Stack([plot, *labels], width=width, height=height),
    )


def _marks(low: float, high: float) -> range:
    """A few round numbers for the scale."""
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if step * 4 >= high - low)
    return range(ceil(low / step) * step, floor(high) + 1, step)


def _spread(tops: Sequence[float], gap: float, height: float) -> list[float]:
    """Move labels apart until none overlaps another or leaves the plot."""
    order = sorted(range(len(tops)), key=tops.__getitem__)
    placed = list(tops)
    lowest = 0.0
    for rank, index in enumerate(order):
        placed[index] = max(lowest, min(tops[index], height - gap * (len(tops) - rank)))
        lowest = placed[index] + gap
    return placed
