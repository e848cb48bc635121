"""A share that a trial measured, and an incentive, on a file that holds no trial itself."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from evaluation import evaluate
from evaluation.errors import InputError

COSTS = {"action_cost": 10, "case_value": 200}


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(0)
    chances = expit(1.6 * rng.normal(size=4000) - 2.2)
    picked = np.where(chances * rng.lognormal(0, 1.5, 4000) > 0.3, "yes", "no")
    cases = (rng.random(4000) < chances).astype(int)
    return pd.DataFrame({"actual": cases, "score": chances, "amount": rng.integers(100, 300, 4000), "rule": picked})


@pytest.fixture(scope="module")
def report(frame):
    return evaluate(frame, actual="actual", score="score", segment="")


def test_the_range_of_the_share_widens_that_of_the_gain(report):
    guessed = report.at(action_cost=15, case_value=200, changed_share=0.3)
    assert guessed.decision["against"] == "nobody"
    measured = guessed.at(measured_share="30%,25%,40%")
    income, gain = 200 * measured.confusion["tp"], measured.decision["gain"]
    low, high = guessed.decision["interval"]
    assert (measured.decision["advice"], gain) == ("use", guessed.decision["gain"])
    expected = gain - math.hypot(gain - low, 0.05 * income), gain + math.hypot(high - gain, 0.1 * income)
    assert measured.decision["interval"] == pytest.approx(expected, rel=0.02)  # the band can raise the low end
    assert "In a trial, acting changed 30% of outcomes on the list, plausibly 25% to 40%." in measured.summary


@pytest.mark.parametrize("more", [{}, {"today": "rule"}, {"case_value": "amount"}])
def test_a_share_that_could_be_nothing_is_never_advice_to_use(report, more):
    assert report.at(**COSTS | more, changed_share=0.3).decision["advice"] == "use"
    unsure = report.at(**COSTS | more, measured_share=[0.3, -0.02, 0.55])
    assert (unsure.decision["advice"], unsure.decision["reasons"]) == ("hold", ["share_unsure"])
    assert unsure.decision["interval"][0] < 0
    assert "Run a larger trial of the list." in unsure.summary


@pytest.mark.parametrize("costs", [{}, COSTS])
def test_measured_harm_is_advice_against(report, costs):
    harmful = report.at(**costs, measured_share=[-0.2, -0.3, -0.1])
    assert harmful.decision["advice"] == "reject"
    assert harmful.summary[0] == "Don't use this model: a trial showed that acting on its list does harm."


def test_a_guess_given_later_sets_the_saved_share_aside(report, frame, tmp_path):
    (saved := tmp_path / "settings.json").write_bytes(report.at(**COSTS, measured_share="30%,-2%,55%").settings())
    assert evaluate(frame, settings=saved).decision["advice"] == "hold"
    assert evaluate(frame, settings=saved, changed_share=0.3).decision["advice"] == "use"


@pytest.mark.parametrize("given", ["30%", "30%,40%,50%", [0.3, 0.1, 1.2], "a,b,c"])
def test_a_measured_share_needs_a_range_around_it(report, given):
    with pytest.raises(InputError) as refusal:
        report.at(measured_share=given)
    assert refusal.value.setting == "measured_share"


@pytest.mark.parametrize("worth", [200, "amount"])
def test_every_buyer_on_the_list_takes_the_incentive(report, frame, worth):
    found = report.at(action_cost=10, case_value=worth, changed_share=0.5, incentive=15, top=500)
    buyers = frame.nlargest(500, "score").query("actual == 1")
    income = buyers.amount.sum() if worth == "amount" else 200 * len(buyers)
    gain = 0.5 * income - 15 * len(buyers) - 5000
    assert found.value["at_cut_off"] == pytest.approx(gain)
    assert f"only {(15 * len(buyers) + 5000) / income:.0%} of real cases" in " ".join(found.summary)
    view = found._view
    books = view.cost_model()
    inputs = {each.key: each.value for each in books.inputs}
    terms = [each.sign * each.quantity * math.prod(map(inputs.get, each.inputs)) for each in books.terms]
    assert sum(terms)[view.stops.index(view.position)] == pytest.approx(gain)
