"""The two groups' scores, with the cut-off between them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ....arrays import Floats
from ....document.charts import Chart, ReportTable
from ....document.layout import round_steps
from ....stats.counts import Counts, running_total
from ....stats.slices import between
from ....text import numbers
from ....text.numbers import capital, shared_count
from ..view import BinaryView


@dataclass(frozen=True, kw_only=True)
class TwoGroups(Chart):
    """The cases' scores above a line and the others' below it, likeliest on the left."""

    case_shares: Floats
    other_shares: Floats
    ticks: Sequence[tuple[float, str]]  # from 0 to 100 across
    axis_title: str
    cut: Callable[[BinaryView], float]


def _score_at(counts: Counts, share: float) -> float:
    return float(counts.scores[min(counts.position_within(share * counts.total), counts.levels - 1)])


def _scale(counts: Counts, bars: int) -> tuple[Floats, Floats, bool]:
    """Rising edges and tick values. Scores that crowd at zero, as a rare outcome's do, get a multiplying scale."""
    low, high = counts.score_range
    if low >= 0 and 0 < _score_at(counts, 0.5) < high / 8:
        floor = max(min(_score_at(counts, 0.002), _score_at(counts, 0.998)), _score_at(counts, 0.5) / 1000, high / 1e12)
        powers = range(math.floor(math.log10(floor)), math.floor(math.log10(high)) + 1)
        sizes = (1, 2, 5) if high / floor < 200 else (1,)
        marks = np.array([size * 10.0**power for power in powers[:: 1 + len(powers) // 7] for size in sizes])
        return np.geomspace(floor, high, bars + 1), marks[(marks >= floor) & (marks <= high)], True
    if low >= 0 and 0.5 < high <= 1:
        return np.arange(bars + 1) / bars, round_steps(0, 1), False
    if low == high:
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    return np.linspace(low, high, bars + 1), round_steps(low, high), False


def two_groups(view: BinaryView) -> TwoGroups:
    counts, words = view.counts, view.words
    bars = 40 if counts.row_count > 500 else 20
    edges, tick_values, multiplying = _scale(counts, bars)
    order = slice(None) if counts.lower_is_likelier else slice(None, None, -1)
    cases, others = (group[order] for group in between(counts, edges))
    spread = np.log if multiplying else np.asarray
    across = np.interp(spread(tick_values), spread(edges), np.linspace(0, 100, bars + 1)[order])
    passed = running_total(cases + others)

    def cut(there: BinaryView) -> float:
        """Within a bar, the line stands where it divides that bar's rows."""
        listed = there.cells.listed
        bar = min(int(np.searchsorted(passed[1:], listed * (1 - 1e-12))), bars - 1)
        return float(bar + (min((listed - passed[bar]) / (passed[bar + 1] - passed[bar]), 1) if listed else 0)) / bars

    shown = np.concatenate(([counts.score_range[0] if multiplying else edges[0]], edges[1:]))
    spans = [f"{numbers.estimate(low, 3)} to {numbers.estimate(high, 3)}" for low, high in pairwise(shown)]
    side = "lower" if counts.lower_is_likelier else "higher"
    title = {
        "better": f"{capital(words.all_cases)} tend to score {side} than the rest",
        "worse": f"{capital(words.all_cases)} tend to score on the wrong side of the rest",
        "unclear": f"{capital(words.all_cases)} do not clearly score {side} than the rest",
    }[view.verdict]
    return TwoGroups(
        title=title if counts.has_both_classes else "The file holds only one of the two groups",
        how_to_read=(
            f"{capital(words.all_cases)} are above the middle line and all other {words.all_rows} are below it. "
            "Everything left of the cut-off is on the list. Each group is drawn as shares of itself, "
            "so a bar below can stand for many more rows than one above. "
            "Where the groups overlap, no cut-off parts them."
        ),
        case_shares=cases / (counts.cases.total or 1),
        other_shares=others / (counts.others.total or 1),
        ticks=[
            (round(float(place), 2), numbers.estimate(value, 6))
            for place, value in zip(across, tick_values, strict=True)
        ],
        axis_title="Score, likeliest first" + (" (low scores are spread out)" if multiplying else ""),
        cut=cut,
        table=ReportTable(
            ["Score", capital(words.all_cases), "The rest"],
            [
                [span, shared_count.cell(a), shared_count.cell(b)]
                for span, a, b in zip(spans[order], cases, others, strict=True)
                if a or b
            ],
        ),
    )
