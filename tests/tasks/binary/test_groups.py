import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from evaluation.data.grouping import BLANK, MOST_GROUPS, REST
from evaluation.errors import InputError
from tests.stats.helpers import sample, sample_view


def segments(frame, **options):
    return {each.group: each for each in sample_view(frame, segment="group", **options).groups}


def sizes(values):
    return [
        (name, each.summary.total) for name, each in segments(sample(rows=len(values)).assign(group=values)).items()
    ]


def test_each_group_is_measured_on_its_own_rows():
    frame = sample(1, rows=600, weighted=True).assign(group=np.resize(["north", "south", None], 600))
    frame.loc[::11, "score"] = np.nan
    found = segments(frame)
    assert list(found) == [*frame.dropna().group.value_counts().sort_index().nlargest(2).index, BLANK]
    for name, rows in frame.fillna({"group": BLANK}).dropna().groupby("group"):
        assert found[name].summary.total == pytest.approx(rows.weight.sum())
        assert found[name].value == pytest.approx(roc_auc_score(rows.actual, rows.score, sample_weight=rows.weight))


def test_groups_add_up_to_the_given_population():
    found = segments(sample(rows=300).assign(group=["a", "b", "c"] * 100), base_rate=0.02, volume=5000)
    assert np.sum([(each.summary.cases.total, each.summary.total) for each in found.values()], 0) == pytest.approx(
        [100, 5000]
    )


def test_numbers_fall_into_quarters_that_never_split_a_value():
    assert sizes([*range(1, 21)] * 2 + [np.nan]) == [
        ("up to 5", 10),
        ("6 to 10", 10),
        ("11 to 15", 10),
        ("16 or more", 10),
        (BLANK, 1),
    ]
    assert sizes([0] * 30 + [*range(1, 11)]) == [("0", 30), ("1 or more", 10)]
    assert sizes([2.5, 10, 10, 2.5, 7] * 4) == [("2.5", 8), ("7", 4), ("10", 8)]


@pytest.mark.parametrize(
    ("days", "first"),
    [(5, ("01 Jan 2025", 2)), (40, ("week to 05 Jan 2025", 10)), (200, ("Jan 2025", 62)), (900, ("Q1 2025", 180))],
)
def test_dates_fall_into_periods_in_order(days, first):
    found = sizes([*pd.date_range("2025-01-01", periods=days)[::-1].repeat(2), pd.NaT])
    assert (found[0], found[-1]) == (first, (BLANK, 1))
    assert sum(rows for _, rows in found) == 2 * days + 1


def test_the_smallest_of_many_categories_are_pooled():
    found = sizes([f"shop {number}" for number in range(40) for _ in range(number + 2)])
    assert (len(found), found[0], found[-1]) == (MOST_GROUPS, ("shop 39", 41), (REST, sum(range(2, 13))))


def test_an_id_forms_no_groups():
    with pytest.raises(InputError, match="identifies rows"):
        sample_view(sample().assign(id=[f"C{row}" for row in range(150)]), segment="id")


def test_a_group_with_random_scores_is_weaker_and_a_small_one_is_not_judged():
    frame = sample(2, rows=1230, ties=False).assign(group=["a", "b", "random"] * 400 + ["small"] * 30)
    frame["score"] = frame.score.where(frame.group != "random", frame.amount / 100)
    statuses = {name: each.status for name, each in segments(frame).items()}
    assert statuses == {"a": "no_weakness_seen", "b": "no_weakness_seen", "random": "weaker", "small": "too_few"}


def test_groups_that_differ_only_in_their_base_rate_are_not_weaker():
    rng = np.random.default_rng(0)
    group = rng.integers(0, 3, 9000)
    chances = expit(rng.normal(2 * group - 3, 0.7))
    frame = pd.DataFrame(
        {"actual": (rng.random(9000) < chances) * 1, "score": chances, "group": np.take([*"abc"], group)}
    )
    assert {each.status for each in segments(frame).values()} == {"no_weakness_seen"}
