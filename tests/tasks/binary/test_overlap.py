"""Compare's sentences against its table, on scores with many ties."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from evaluation.tasks.binary.charts.decision import side_by_side
from evaluation.tasks.binary.wording import comparison
from tests.files import view_of


def tied(seed):
    rng = np.random.default_rng(seed)
    actual = rng.random(rows := int(rng.integers(30, 400))) < 0.3
    scores = {name: np.round(rng.normal(actual * 1.2) * rng.choice([1, 3, 1000])) for name in ("score", "score_rival")}
    frame = pd.DataFrame({"actual": actual * 1, **scores})
    if seed % 4 == 1:
        frame["sample_weight"] = rng.uniform(0.3, 3, rows)
    if seed % 4 == 2:
        frame.loc[rng.random(rows) < 0.1, "score_rival"] = np.nan
    return frame, {"volume": 777, "base_rate": 0.1} if seed % 8 == 3 else {}


def figure(text):
    return Fraction(text.replace(",", ""))


@pytest.mark.parametrize("seed", range(24))
def test_the_overlap_adds_up_to_the_table(seed):
    frame, options = tied(seed)
    start = view_of(frame, score=["score", "score_rival"], model=("score", "score_rival")[seed // 12], **options)
    (pair,) = start.analysis.comparisons
    for view in map(start.at, start.stops[:: max(len(start.stops) // 15, 1)]):
        table, said = side_by_side(view, pair), comparison.disagreement(view, pair)
        found, _, alarms = ([figure(cell) for cell in row[1:]] for row in table.spelled[1:])
        if lead := re.search(r"“(\w+)” finds ([\d,.]+) more", comparison.at_this_length(view, pair)):
            leader = table.header.index(lead[1]) - 1
            assert figure(lead[2]) == found[leader] - found[1 - leader]
        if said == "The two lists are the same.":
            assert (found[0], alarms[0]) == (found[1], alarms[1])
            continue
        common = figure((re.search(r"([\d,.]+) rows? in common", said) or [0, "0"])[1])
        rests = re.findall(r"([\d,.]+) that (?:only )?“(\w+)” lists, (?:about )?([\d,.]+)", said)
        assert [name for _, name, _ in rests] == table.header[1:]
        assert [common + figure(rows) for rows, _, _ in rests] == np.add(found, alarms).tolist()
        (shared_cases,) = {each - figure(cases) for each, (_, _, cases) in zip(found, rests, strict=True)}
        assert 0 <= shared_cases <= common
        if seed % 4 == 0:
            on_both = [
                frame[name].rank(method="max", ascending=False) <= view.cells.listed for name in table.header[1:]
            ]
            assert common == (on_both[0] & on_both[1]).sum()
            assert ("only" in said) == all(each.sum() == view.cells.listed for each in on_both)
