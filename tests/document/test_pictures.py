import re

import numpy as np
import pytest

from evaluation.document import layout
from evaluation.document.charts import Axis
from evaluation.document.dots import DotGrid
from evaluation.stats.confusion import Confusion
from evaluation.tasks.binary.charts import curves
from evaluation.tasks.binary.charts.two_groups import two_groups
from tests.dashboard.driver import Visit
from tests.files import FILES, view_of


def test_dots_add_up_and_no_count_draws_as_nothing():
    rng = np.random.default_rng(0)
    for _ in range(500):
        tally = Confusion(*(rng.integers(0, 4, 4) * 10 ** rng.integers(0, 6, 4) + [0, 0, 0, 1]).tolist())
        grid = DotGrid.of(tally.total)
        dots = grid.share_out(tally)
        assert sum(dots.values()) == grid.dots <= 1000
        counts = tally.found, tally.missed, tally.false_alarms, tally.left_alone
        for drawn, rows in zip(dots.values(), counts, strict=True):
            assert (drawn > 0) == (rows > 0)
            assert abs(drawn - rows / grid.rows_per_dot) < 3.5


@pytest.mark.parametrize("name", ["good", "rare", "tied", "margins", "constant"])
@pytest.mark.parametrize("lower", [False, True])
def test_the_line_between_the_groups_sweeps_across_with_the_list(name, lower):
    view = view_of(FILES[name], lower_is_likelier=lower)
    chart = two_groups(view)
    assert (chart.case_shares.sum(), chart.other_shares.sum()) == pytest.approx((1, 1))
    rows = chart.case_shares * view.cells.cases + chart.other_shares * view.cells.others
    for position in view.card.stops.tolist():
        left_of_line = np.clip(chart.cut(view.at(position)) * len(rows) - np.arange(len(rows)), 0, 1)
        assert rows @ left_of_line == pytest.approx(view.counts.listed[position], abs=1e-6)


@pytest.mark.parametrize("name", ["good", "useless", "reversed", "perfect", "rare"])
@pytest.mark.parametrize("make", [curves.trade_off, curves.gains, curves.lift, curves.roc, curves.precision_recall])
def test_the_marker_lies_on_the_curve(name, make):
    view = view_of(FILES[name])
    chart = make(view)
    for position in view.card.drawing_positions[1::40].tolist():
        (marker,) = chart.markers(view.at(position))
        assert np.hypot(chart.lines[0].x - marker.x, chart.lines[0].y - marker.y).min() < 1e-9


def test_ticks_are_round_and_never_repeat():
    assert layout.ticks(Axis("", 1000)) == [(step * 20, f"{step * 200:,}") for step in range(6)]
    assert layout.ticks(Axis("", 2, spell=lambda value: f"{value:.0f}")) == [(0, "0"), (50, "1"), (100, "2")]


def test_decile_bars_start_at_zero_and_show_the_hit_rates():
    frame = FILES["good"]
    html = Visit(frame).open("better_than_chance").html
    heights = np.array(re.findall(r'style="height:([\d.]+)%', html)[:10], float)
    baseline = float(re.search(r'ps-baseline" style="bottom:([\d.]+)%', html)[1])
    rates = frame.sort_values("score", ascending=False).actual.to_numpy().reshape(10, 60).mean(1)
    assert heights / baseline == pytest.approx(rates / frame.actual.mean(), abs=0.002)
