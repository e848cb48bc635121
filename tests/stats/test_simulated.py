"""The benchmark's studies on fewer files. Each limit leaves room for the luck of that many."""

import pytest

from benchmarks import simulations
from benchmarks.simulations import MONEY_WORLDS, TRIALS, USELESS_WORLDS, WORLDS, World


@pytest.mark.parametrize("name", ["at break-even", "100 rows", "weighted", "balanced, real rate 10%"])
def test_a_useless_model_is_seldom_better_than_chance(name):
    assert simulations.ranking_verdicts(USELESS_WORLDS[name], 400)["better"] <= 0.05


def test_a_good_model_is_better_than_chance():
    assert simulations.ranking_verdicts(World(rows=300), 100)["better"] >= 0.95


@pytest.mark.parametrize("name", ["100 rows", "everybody pays", "everybody pays, capacity of 20%"])
def test_a_useless_model_is_seldom_worth_using(name):
    assert simulations.money(USELESS_WORLDS[name], 40)["better"] <= 0.05


def test_a_given_base_rate_does_not_bias_the_cross_fitted_gain():
    result = simulations.money(USELESS_WORLDS["balanced, real rate 10%"], 80)
    assert abs(result["cross-fitted"] - result["true gain"]) < result["same rows"] / 3


def test_cross_fitting_removes_hindsight_and_the_ranges_cover():
    result = simulations.money(MONEY_WORLDS["300 rows, 10%"], 160)
    assert result["cross-fitted"] == pytest.approx(result["true gain"], rel=0.12)
    assert result["same rows"] > 1.3 * result["true gain"]
    assert result["range"] >= 0.92
    assert 0.91 <= result["band"] <= 0.99


@pytest.mark.parametrize("name", ["2,000 rows, 10%", "weighted", "balanced, real rate 2%", "capacity of 5%"])
def test_a_good_model_is_worth_using(name):
    result = simulations.money(MONEY_WORLDS[name], 15)
    assert result["better"] >= 0.9
    assert result["range"] >= 0.8


@pytest.mark.parametrize("name", ["500 rows, 40%", "strong, 30 cases", "weighted", "balanced, short list"])
def test_ranges_of_rates_lift_and_auc_cover(name):
    coverage = simulations.rate_coverage(WORLDS[name], 500)
    assert coverage == pytest.approx(dict.fromkeys(coverage, 0.95), abs=0.035)


@pytest.mark.parametrize("name", ["500 rows, 40%", "balanced, real rate 2%"])
def test_ranges_of_differences_cover(name):
    coverage = simulations.comparisons(WORLDS[name], 250)
    assert coverage.pop("false winner") <= 0.075
    assert coverage == pytest.approx(dict.fromkeys(coverage, 0.95), abs=0.035)


@pytest.mark.parametrize("name", ["2,000 rows, 10%", "weighted", "balanced, short list"])
def test_true_chances_are_seldom_called_off_and_false_ones_are(name):
    result = simulations.calibration(WORLDS[name], 150)
    assert result["falsely off"] <= 0.05
    assert result["doubled odds off"] >= 0.95


@pytest.mark.parametrize("name", TRIALS)
def test_the_suggested_trial_has_about_80_percent_power(name):
    assert 0.78 <= simulations.trial_power(TRIALS[name], 5000)["power"] <= 0.87
