"""A total over many rows still gives a customer away if the rows are all theirs."""

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.tasks.base.trial.sharing import hidden_arms
from evaluation.tasks.base.trial.telling import Telling
from tests.render.exported import shared_story

SIZE, HERS = 600, 40


def customers(**columns):
    """One customer has the first rows, and is alone in her region. The others have two each."""
    row = np.arange(SIZE)
    region = np.where(row < HERS, "island", np.array(["north", "south", "east"])[row // 2 % 3])
    return pd.DataFrame({"customer_id": np.where(row < HERS, 1, row // 2) + 1000, "region": region, **columns})


def numbers():
    rng = np.random.default_rng(0)
    predicted = rng.uniform(100, 500, SIZE)
    return customers(predicted=predicted, actual=predicted + rng.normal(0, 20, SIZE))


def yes_or_no():
    score = np.random.default_rng(0).random((2, SIZE))
    return customers(score=score[0], actual=1 * (score[1] < 0.25 + score[0] / 2))


def with_and_without(frame, **options):
    return [shared_story(frame, cluster=cluster, **options).view for cluster in ("customer_id", "")]


def test_her_group_has_no_figures():
    for view, is_shown in zip(with_and_without(numbers()), (False, True), strict=True):
        assert ("island" in [each.group for each in view.shown_groups]) == is_shown
    for view, is_shown in zip(with_and_without(yes_or_no(), top="50%"), (False, True), strict=True):
        assert ("island" in [each.group for each in view.shown_groups]) == is_shown


def test_no_step_of_tolerance_or_tenth_is_hers():
    frame = numbers().head(300)
    frame.loc[: HERS - 1, "predicted"] = np.linspace(900, 910, HERS)
    frame.loc[: HERS - 1, "actual"] = frame.predicted[:HERS] - np.linspace(100, 140, HERS)
    clustered, plain = with_and_without(frame, tolerance=20)  # the chosen one always stays
    misses = (frame.predicted - frame.actual).abs()
    for view, fewest in (clustered, range(5, 300)), (plain, [1]):
        assert frame.customer_id.groupby(np.searchsorted(view.offered, misses)).nunique().min() in fewest
        assert frame.customer_id.groupby(view.splits()[0]).nunique().min() in fewest


def test_her_misses_are_rounded_if_no_others_are_on_their_side():
    frame = numbers()
    frame["actual"] = frame.predicted + (frame.actual - frame.predicted).abs() * np.where(frame.index < HERS, -1, 1)
    assert [len(view.model.rounded) for view in with_and_without(frame)] == [HERS, 0]


def test_a_class_that_only_she_has_is_hidden():
    actual = np.where(np.arange(SIZE) < HERS, "rare", np.resize(["a", "b", "c"], SIZE))
    frame = customers(actual=actual, predicted=np.where(np.arange(SIZE) % 7, actual, "rare"))
    shown = [view.shown.classes[list(view.card.names).index("rare")] for view in with_and_without(frame)]
    assert shown == [False, True]


def test_places_that_only_her_lists_reach_are_one_step():
    lengths = np.where(np.arange(80) < 8, 9, 4)
    query = np.arange(80).repeat(lengths)
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"query": query, "customer_id": query.clip(7) + 1000, "relevance": 1 + np.arange(len(query)) % 2}
    )
    views = with_and_without(frame.assign(score=rng.random(len(query))), task="ranking", query="query")
    assert [view.queries.crowded_depth for view in views] == [4, 9]


def test_an_arm_that_is_hers_has_no_figures():
    frame = yes_or_no().drop(columns=["score", "region"])
    frame["group"] = np.where(frame.index < HERS, "letter", np.resize(["control"] * 2 + ["call"] * 2, SIZE))
    for cluster, is_hidden in ("customer_id", True), ("", False):
        trial = Telling.of(evaluate(frame, treatment="group", cluster=cluster)._view).trial
        assert hidden_arms(trial)[trial.arms.names.index("letter")] == is_hidden


def test_a_file_in_which_only_she_has_the_outcome_is_refused():
    with pytest.raises(InputError, match="fewer than 5 customers"):
        shared_story(yes_or_no().assign(actual=lambda f: 1 * (f.index < HERS)))
