"""However small the scaled counts, those in a sentence add up and give the share that stands beside them."""

import io
import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

from evaluation import evaluate
from evaluation.tasks.binary.charts import bars, dots, fact_box
from evaluation.tasks.binary.wording import comparison, the_list
from tests.files import FILES, view_of


def figures(text):
    return [Fraction(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def agrees(part, whole, percent):
    """A point for the counts' rounding, and half a point for the share's own."""
    share = 100 * part / whole
    return abs(share - percent) <= min(1.5, percent / 9) and all((share == end) == (percent == end) for end in (0, 100))


def views(seed):
    rng = np.random.default_rng(seed)
    for name in ("good", "rare", "weighted", "tied"):
        base_rate = 10 ** rng.uniform(-4, -0.1) if rng.random() < 0.5 else None
        start = view_of(FILES[name], words="fraud", base_rate=base_rate, volume=round(10 ** rng.uniform(0, 5)))
        yield from (start.at(int(position)) for position in [*rng.choice(start.card.stops[1:], 8), start.counts.levels])


@pytest.mark.parametrize("seed", range(12))
def test_sentences_tables_and_dots_agree_at_any_volume(seed):
    for view in views(seed):
        total, cases, rate = figures(the_list.how_common(view))
        assert total == view.card.population.volume
        assert agrees(cases, total, rate)
        among, found, recall, missed = figures(the_list.finds(view))
        assert among == cases == found + missed
        assert agrees(found, cases, recall)
        listed, real, precision, alarms = figures(the_list.holds(view))
        assert (real, listed) == (found, found + alarms)
        assert agrees(found, listed, precision)

        shown = [found, alarms, missed, total - listed - missed]
        assert [each > 0 for each in shown] == [each > 0 for each in view.cells.cells]
        picture = dots.of_the_list(view)
        assert [figures(row[1])[0] for row in picture.table.spelled[1:]] == [found, missed, alarms, shown[3]]
        assert [part.dots > 0 for part in picture.parts] == [part.rows > 0 for part in picture.parts]
        assert sum(part.dots for part in picture.parts) == picture.grid.dots

        rows = [" ".join(row[1:]) for row in fact_box.table(view).spelled[1:]]
        own, random = zip(*(figures(row.replace("fewer than 1", "0")) for row in rows), strict=True)
        assert own == (listed, found, missed, alarms)
        assert (random[0], random[1] + random[2], random[1] + random[3]) == (listed, cases, listed)
        assert random[1] > 0 or rows[1].endswith("fewer than 1")


def test_a_day_with_one_fraud_or_so_keeps_its_decimals():
    frame = pd.DataFrame({"actual": [1, 1, 1, 0, 1] + [0] * 995, "score": np.linspace(1, 0, 1000)})
    text = str(evaluate(frame, words="fraud", top=1, volume=300, period="day"))
    assert "Of the 1.2 frauds, the list finds about 0.9 (75%) and misses 0.3." in text


def test_two_short_scaled_lists_still_show_what_they_share():
    view = view_of(FILES["rich"], volume=3)
    (pair,) = view.comparisons
    common, rest, *_ = figures(comparison.disagreement(view, pair))
    assert common == pytest.approx(pair.pair.overlap(view.cells.listed).both[0], abs=0.1)
    assert float(common + rest) == comparison.tallies(view, pair)[0].listed


def test_no_small_count_reads_as_0_in_a_table_or_a_sheet():
    view = view_of(FILES["good"], volume=2)
    assert [row[2] != "0" for row in bars.deciles(view).table.spelled[1:]] == [
        each.positives > 0 for each in view.card.deciles
    ]
    book = load_workbook(io.BytesIO(evaluate(FILES["good"], volume=2).export(".xlsx")), data_only=True)
    cells = [cell for sheet in book for row in sheet for cell in row if re.fullmatch(r"#,##0\.?0*", cell.number_format)]
    small = [cell for cell in cells if isinstance(cell.value, float) and 1e-9 < cell.value < 1]
    assert small
    assert all(round(cell.value, len(cell.number_format.partition(".")[2])) for cell in small)


def test_large_scaled_counts_stay_whole():
    view = view_of(FILES["good"], volume=12_345)
    assert all(cell == int(cell) for cell in view.tally.cells)


def test_a_lightly_weighted_mix_up_does_not_read_as_none():
    frame = pd.DataFrame({"actual": list("aaabbccc") * 5, "predicted": list("aaabbccc") * 4 + list("baabbccc")})
    frame["weight"] = np.where(frame.actual == frame.predicted, 1, 0.3)
    assert "take “a” for “b”: it does so 0.3 times" in str(evaluate(frame, weight="weight"))
