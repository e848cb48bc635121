"""The differences between a list and the rest are real, distinct, and absent when the list is random."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.random import default_rng
from scipy.stats import chi2_contingency

from benchmarks.who import ABOUT, at_random, customers, repeated, weighted
from evaluation import evaluate
from evaluation.cli import main
from evaluation.stats.traits import Trait, covariances_of, distinct
from evaluation.tasks.binary import who
from tests.render.exported import shared_story

ROLES = {"actual": "actual", "score": "score", "segment": ""}
TOPS = ("10%", "25%", "50%")


def members(frame, column, group):
    """Read a group's name as its reader would."""
    cells, numbers = frame[column], [float(w.replace(",", "")) for w in group.split() if w[-1].isdigit()]
    if not numbers:
        return cells == group
    if group.startswith("up to"):
        return cells <= numbers[0]
    return cells >= numbers[0] if group.endswith("or more") else cells.between(numbers[0], numbers[-1])


@pytest.mark.parametrize("is_weighted", [False, True])
def test_the_shares_are_those_of_the_rows(is_weighted):
    frame = customers(default_rng(0))
    weights = default_rng(1).uniform(0.5, 2, len(frame)) if is_weighted else np.ones(len(frame))
    found = evaluate(frame.assign(sample_weight=weights), threshold=0.3, **ROLES).who
    listed, case = frame.score >= 0.3, frame.actual == 1
    sets = {"listed": (listed, ~listed), "missed": (case & ~listed, case & listed)}
    assert set(found.among) == set(sets)
    for row in found.itertuples():
        inside = members(frame, row.column, row.group)
        shares = [np.average(inside[each], weights=weights[each]) for each in sets[row.among]]
        assert [row.share, row.elsewhere] == pytest.approx(shares)


@pytest.mark.parametrize("seed", range(2))
def test_five_real_and_distinct_differences_hold_on_new_rows(seed):
    report, new = evaluate(customers(default_rng(seed)), **ROLES), customers(default_rng(99), 30_000)
    for top in TOPS:
        there = report.at(top=top)
        found = there.who.query("among == 'listed'")
        assert len({ABOUT[column] for column in found.column}) == len(found) == 5
        assert (found.share - found.elsewhere).abs().is_monotonic_decreasing
        for row in found.itertuples():
            shares = members(new, row.column, row.group).groupby(new.score >= there.threshold).mean()
            assert shares[True] - shares[False] == pytest.approx(row.share - row.elsewhere, abs=0.08)


@pytest.mark.parametrize("draw", [at_random, weighted, repeated])
def test_nothing_sets_a_random_list_apart(draw):
    """One of these lists of repeated rows does differ by luck: SciPy's test of its 400 customers gives 9e-7."""
    reports = [evaluate(draw(default_rng(seed)), **ROLES) for seed in range(3)]
    assert sum(len(report.at(top=top).who) for report in reports for top in TOPS) <= (draw is repeated)
    assert reports[0].at(top="25%").who_in_words[0].startswith("No column of this file clearly sets")


def test_repeated_rows_would_mislead_if_they_were_taken_as_independent():
    assert len(evaluate(repeated(default_rng(0)), cluster="", top="25%", **ROLES).who) > 2


@pytest.mark.parametrize("on_the_list", range(64, 76, 2))
def test_a_difference_is_shown_when_scipys_test_passes(on_the_list):
    plan = np.repeat(["plus", "basic"] * 2, [on_the_list, 100 - on_the_list, 150, 150])
    plan = np.concatenate([default_rng(0).permutation(part) for part in np.split(plan, [100])])
    frame = pd.DataFrame({"plan": plan, "score": np.linspace(0.99, 0.01, 400), "actual": np.resize([0, 1], 400)})
    test = chi2_contingency([[on_the_list, 100 - on_the_list], [150, 150]], False, "log-likelihood")
    assert ("listed" in set(evaluate(frame, top=100).who.among)) == (test.pvalue < 0.001)


def test_columns_made_from_the_score_or_the_outcome_describe_nobody():
    view = evaluate(customers(default_rng(0)), **ROLES)._view
    assert who.portrait(view).described.set_aside == ("tier", "spent")


def test_a_town_that_only_follows_its_region_is_not_said_again():
    patterns, weights = np.array([0b000, 0b001, 0b011, 0b100, 0b101, 0b111]), np.array([6, 3, 1, 6, 3, 1.0])
    traits = [Trait("region", "north", 0.8, 0.3), Trait("town", "Leeds", 0.2, 0.075), Trait("plan", "max", 0.58, 0.48)]
    kept = distinct(traits, lambda given: covariances_of(patterns, weights, len(given)))
    assert [each.column for each in kept] == ["region", "plan"]


def test_a_kind_of_case_that_the_model_cannot_see_shows_among_those_missed():
    frame = customers(default_rng(0)).drop(columns=["spent", "tier"])
    is_new = default_rng(1).random(len(frame)) < 0.15
    bought = np.where(is_new, default_rng(2).random(len(frame)) < 0.7, frame.actual)
    frame = frame.assign(channel=np.where(is_new, "app", "branch"), actual=bought)
    found = evaluate(frame, top="40%", **ROLES).who
    assert found.query("column == 'channel'")[["among", "group"]].to_numpy().tolist() == [["missed", "app"]]


@pytest.mark.parametrize("top", [0, 5, "100%"])
def test_too_few_on_one_side_are_not_described(top):
    report = evaluate(customers(default_rng(0), 500), top=top, **ROLES)
    assert report.who.empty
    assert report.who_in_words[0].startswith("There are too few")


def test_a_plain_report_does_not_describe_the_list(monkeypatch):
    monkeypatch.setattr(who, "portrait_of", lambda *_: pytest.fail("The list was described."))
    report = evaluate(customers(default_rng(0), 500), **ROLES)
    assert "who" not in report.to_dict()
    assert "describes the list" not in str(report)


def test_the_command_describes_it_when_asked(tmp_path, capsys):
    customers(default_rng(0), 500).to_csv(path := tmp_path / "a.csv", index=False)
    command, report = ["report", str(path), "--actual", "actual", "--score", "score", "--who"], evaluate(path, **ROLES)
    assert main([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["who"] == report.who.to_dict("records") != []
    assert main(command) == 0
    assert capsys.readouterr().out.splitlines()[-len(report.who) - 1 :] == report.who_in_words


def test_a_report_rounds_a_short_list_and_keeps_the_cases_missed_at_its_own():
    frame = customers(default_rng(0), 1500)[["mortgage", "region", "plan", "actual", "score"]]
    view = shared_story(frame, top=400, **ROLES).view
    short = who.on_the_list(view.at(next(stop for stop in view.stops if view.counts.listed[stop] >= 100)))
    assert short.traits
    assert (short.step, str(short.figure(0.83)), short.figure(1.0)) == (5, "85", "over 95")
    assert {who.missed(view.at(stop)).view.position for stop in view.stops} == {view.position}
