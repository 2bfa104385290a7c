"""Line charts, with each line named at its end so that colour is never the only key."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.hooks import memoised
from scorekeeper.ui.widgets.basics import line, named
from scorekeeper.words.sentences import plain

MOST_POINTS = 24
"""Every point is a control, so a long match is drawn from a sample of its rounds."""
FOOT = 22


@dataclass(frozen=True)
class Lines:
    steps: tuple[int, ...]
    values: tuple[tuple[float, ...], ...]
    """For each line, its value at each step."""
    names: tuple[str, ...]
    limit: int | None = None
    title: str = ""


def race_of(match: Match) -> Lines:
    race = match.race
    last = len(race) - 1
    steps = sorted({round(last * part / MOST_POINTS) for part in range(MOST_POINTS + 1)})
    values = tuple(tuple(race[step][seat] for step in steps) for seat in range(match.seats))
    return Lines(tuple(steps), values, match.names, match.game.target(match.rules), "Chart of the totals")


@memoised
def Chart(lines: Lines, width: float, height: float) -> ft.Control:
    import flet_charts as charts  # On first use: it would lengthen every start in a browser.

    size = 16 if width > 330 and height > 240 else 13
    plot_width, plot_height = width - size * 6.5, height - FOOT
    everything = [0, *(value for values in lines.values for value in values)]
    # A target that is still far off would flatten the race.
    limit = lines.limit if lines.limit and lines.limit <= max(100, 4 * max(everything)) else None
    low, high = min(everything), max(*everything, limit or 1)
    margin = (high - low) * 0.06
    low, high = low - margin, high + margin
    first, last = lines.steps[0], max(lines.steps[-1], lines.steps[0] + 1)

    def y_of(value: float) -> float:
        return plot_height * (high - value) / (high - low)

    def series(points: Sequence[tuple[float, float]], colour: str, weight: float, dashed: bool = False) -> object:
        return charts.LineChartData(
            points=[charts.LineChartDataPoint(x, y) for x, y in points],
            color=colour,
            stroke_width=weight,
            rounded_stroke_cap=True,
            rounded_stroke_join=True,
            dash_pattern=[5, 6] if dashed else None,
            point=charts.ChartCirclePoint(color=colour, radius=4, stroke_width=0) if len(points) == 1 else None,
        )

    drawn = [series([(first, 0), (last, 0)], theme.FADED, 1)]
    drawn += [series([(first, limit), (last, limit)], theme.RED, 1.2, dashed=True)] if limit else []
    drawn += [series(list(zip(lines.steps, v, strict=True)), theme.SEATS[i], 3) for i, v in enumerate(lines.values)]
    plot = charts.LineChart(
        data_series=drawn,
        min_x=first,
        max_x=last,
        min_y=low,
        max_y=high,
        interactive=False,
        width=plot_width,
        height=plot_height,
    )
    labels: list[ft.Control] = []
    if limit:
        labels.append(line(f"{limit} ends the match", size - 1, theme.RED, grow=1, left=0, top=y_of(limit) + 3))
    ends = _spread([y_of(values[-1]) - size * 0.6 for values in lines.values], size * 1.2, plot_height)
    for index, (name, top) in enumerate(zip(lines.names, ends, strict=True)):
        tag: list[ft.Control] = [
            line(plain(lines.values[index][-1]), size, theme.SEATS[index], bold=True, grow=1),
            line(name, size, theme.SEATS[index], grow=1, expand=True),
        ]
        labels.append(ft.Row(tag, spacing=4, left=plot_width + 8, right=0, top=top))
    for step in range(last, max(first, 1) - 1, -ceil((last - first) / 6)):
        left = max(0, plot_width * (step - first) / (last - first) - size * 0.3 * len(str(step)))
        labels.append(line(str(step), size - 1, theme.MUTED, grow=1, left=left, bottom=0))
    finals = ", ".join(f"{name} {values[-1]}" for name, values in zip(lines.names, lines.values, strict=True))
    return named(f"{lines.title}: {finals}", ft.Stack([plot, *labels], width=width, height=height))


def _spread(tops: Sequence[float], gap: float, height: float) -> list[float]:
    """Move labels apart until none overlaps another or leaves the plot."""
    order = sorted(range(len(tops)), key=tops.__getitem__)
    placed, floor = list(tops), 0.0
    for rank, index in enumerate(order):
        placed[index] = max(floor, min(tops[index], height - gap * (len(tops) - rank)))
        floor = placed[index] + gap
    return placed
