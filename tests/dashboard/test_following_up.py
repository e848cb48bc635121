"""From a next list to its outcomes, by each way in."""

import numpy as np
import pytest

from evaluation import InputError, evaluate
from evaluation.dashboard import following_up
from evaluation.dashboard.samples import Source
from evaluation.dashboard.workspace import Workspace
from tests.files import csv
from tests.tasks.test_next_list import COSTS, KNOWN, NEW, OLD, codes

OUTCOMES = KNOWN[["churned", "customer_id"]].rename(columns=str.title)[::-1]


def drop(space, name, frame):
    following_up.take_upload(space, Source(name, csv(frame)))


def with_a_list(way):
    space = Workspace()
    drop(space, "may.csv", OLD)
    space.set(**COSTS)
    if way == "added":
        space.add_scores(Source("june.csv", csv(NEW)))
        return space
    later = Workspace()
    later.use_settings(space.settings_file())
    drop(later, "june.csv", NEW)
    return later


def assert_lands_on(space, key):
    assert (following_up.landing(space.view).key, space.misfit, space.refused) == (key, None, None)
    assert space.view.options["action_cost"] == COSTS["action_cost"]


@pytest.mark.parametrize("way", ["added", "saved"])
@pytest.mark.parametrize("frame", [OUTCOMES, KNOWN], ids=["second file", "filled in"])
def test_outcomes_are_reviewed_by_the_rule_that_made_the_list(way, frame):
    space = with_a_list(way)
    listed = space.next_list.listed
    drop(space, "outcomes.csv", frame)
    assert_lands_on(space, "what_changed")
    assert (space.view.tally.listed, space.view.tally.cases) == (listed, KNOWN.churned.sum())


@pytest.mark.parametrize("way", ["added", "saved"])
def test_a_record_asks_for_its_outcomes_and_is_never_listed_again(way):
    space = with_a_list(way)
    space.set(hold_back=0.3)
    record, held = space.next_list.trial_record(), space.next_list.held_back
    with pytest.raises(InputError, match="record of both groups first"):
        drop(space, "outcomes.csv", OUTCOMES)
    following_up.add_outcomes(space, Source("record.csv", csv(record)))
    assert "already made" in space.refused.error.cause
    drop(space, "outcomes.csv", OUTCOMES)
    assert_lands_on(space, "did_it_work")
    assert space.view.data()["effect"]["control"]["rows"] == held


def test_a_record_with_no_settings_does_not_report_a_trial_of_some_feature():
    space = with_a_list("added")
    space.set(hold_back=0.3)
    record, later = space.next_list.trial_record(), Workspace()
    drop(later, "record.csv", record.assign(mortgage=np.resize(["yes", "no", "no"], len(record))))
    assert following_up.landing(later.view).answer.startswith("Check the outcome first")


def test_a_later_file_is_offered_the_rule_and_costs_of_the_one_it_replaced():
    space = Workspace()
    drop(space, "may.csv", OLD)
    space.set(**COSTS)
    drop(space, "june.csv", KNOWN.rename(columns=str.upper))
    assert following_up.earlier_file(space) == "may.csv"
    following_up.apply_the_earlier_file(space)
    assert_lands_on(space, "what_changed")
    assert following_up.earlier_file(space) is None


def test_outcomes_may_come_back_under_another_name(tmp_path):
    (settings := tmp_path / "settings.json").write_bytes(evaluate(OLD, **COSTS).settings())
    report = evaluate(NEW, truth=OUTCOMES.rename(columns={"Churned": "Left"}), settings=settings)
    assert report.changed["status"] == "steady"
    assert "settings_outcome_moved" in codes(report)


@pytest.mark.parametrize("name", ["amount", "max_score", "probability_scale"])
def test_a_constant_100_is_not_the_other_half_of_a_chance(name):
    plain, beside = (evaluate(each) for each in (OLD, OLD.assign(**{name: np.full(len(OLD), 100)})))
    assert beside.metrics["auc"] == plain.metrics["auc"]
