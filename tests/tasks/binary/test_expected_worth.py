"""Ranking by chance × worth: when it is offered, what it is said to add, and that everything follows it."""

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate

COSTS = {"action_cost": 20, "case_value": "amount", "changed_share": 0.5}


def customers(seed, size=3000, spread=1.0):
    rng = np.random.default_rng(seed)
    chance = rng.beta(0.7, 2.8, size).round(4)
    amount = (200 * rng.lognormal(-(spread**2) / 2, spread, size)).round(2)
    return pd.DataFrame({"actual": (rng.random(size) < chance) * 1, "score": chance, "amount": amount})


def gains(rows):
    return rows.actual * rows.amount * 0.5 - 20


def best_gain(rows, order):
    """By brute force, never splitting a tie."""
    return gains(rows).groupby(-order).sum().cumsum().max()


@pytest.fixture(scope="module")
def rows():
    return customers(0)


@pytest.fixture(scope="module")
def by_score(rows):
    return evaluate(rows, **COSTS)


@pytest.fixture(scope="module")
def by_worth(by_score):
    return by_score.at(rank_by="worth")


def test_the_offer_quotes_what_each_order_then_gains(by_score, by_worth):
    offer = by_score.value["by_worth"]
    assert offer["estimate"] == by_worth.value["estimate"]
    assert offer["by_score"] == pytest.approx(by_score.value["estimate"])
    assert 0 < offer["interval"][0] < offer["addition"] == pytest.approx(offer["estimate"] - offer["by_score"])
    assert any(each.startswith("Ranking by chance × “amount” instead should gain") for each in by_score.summary)
    assert b"instead should gain" in by_score.export(".html")


def test_what_is_promised_is_what_new_customers_bring():
    future, covered = customers(99, 100_000), []
    expected = future.score * future.amount * 0.5 - 20
    for seed in range(6):
        report = evaluate(customers(seed), segment="", **COSTS)
        ours, theirs = report.at(rank_by="worth").threshold, report.threshold
        truth = (
            (expected @ (future.score * future.amount >= ours) - expected @ (future.score >= theirs)) * 3000 / 100_000
        )
        low, high = report.value["by_worth"]["interval"]
        covered.append(low <= truth <= high)
    assert sum(covered) >= 5


def test_the_list_follows_the_order(rows, by_worth):
    worth = rows.score * rows.amount
    assert by_worth.value["best_in_file"] == pytest.approx(best_gain(rows, worth))
    listed = by_worth.action_list()
    assert listed["expected worth"].tolist() == sorted(worth[worth >= by_worth.threshold], reverse=True)
    assert listed.actual.sum() == by_worth.confusion["tp"]
    top = by_worth.at(top=100)
    assert top.value["at_cut_off"] == pytest.approx(gains(rows)[worth.nlargest(100).index].sum())
    assert b'"rank_by": "worth"' in by_worth.settings()


def test_a_report_gives_the_rule_in_expected_worth(by_worth):
    assert "whose chance × “amount” is" in by_worth.export(".html").decode()
    assert by_worth.export(".xlsx").startswith(b"PK")


def test_the_gain_is_over_the_amounts_alone(rows, by_worth):
    decision = by_worth.decision
    assert (decision["advice"], decision["against"]) == ("use", "constant")
    alone = best_gain(rows, rows.amount)
    assert decision["gain"] == pytest.approx(by_worth.value["estimate"] - alone, abs=0.1 * alone)
    assert "more than going by “amount” alone" in by_worth.summary[0]


def test_amounts_do_not_make_a_useless_model_useful(rows):
    shuffled = rows.assign(score=np.random.default_rng(1).uniform(0.19, 0.21, len(rows)))
    report = evaluate(shuffled, **COSTS)
    assert report.value["by_worth"] is None
    assert report.at(rank_by="worth").decision["advice"] != "use"


def test_the_scores_are_still_checked_as_scores(rows):
    rows = rows.assign(plan=np.where(rows.amount > 200, "large", "small"))
    plain, ranked = (evaluate(rows, rank_by=order, **COSTS) for order in ("score", "worth"))
    assert [each.code for each in ranked.findings] == [each.code for each in plain.findings]
    assert ranked.metrics["brier"] == plain.metrics["brier"]
    assert ranked.segments.status.tolist() == plain.segments.status.tolist()
    assert ranked.segments.query("column == 'plan'")["confusion.tp"].sum() == ranked.confusion["tp"]


def test_todays_cut_off_is_still_on_the_score(rows, by_worth):
    report = by_worth.at(today_threshold=0.3)
    today = report.to_dict()["models"][0]["today"]["confusion"]
    assert today["tp"] == rows.actual[rows.score >= 0.3].sum()
    assert report.decision["gain"] == pytest.approx(report.value["estimate"] - gains(rows)[rows.score >= 0.3].sum())


def test_a_payoff_table_ranks_by_what_listing_adds(rows):
    flipped = rows.assign(score=1 - rows.score)
    report = evaluate(flipped, payoff="fn=-amount,tn=30", lower_is_likelier=True, rank_by="worth", top=200)
    adds = rows.score * rows.amount - (1 - rows.score) * 30
    assert report.action_list()["expected worth"].tolist() == pytest.approx(adds.nlargest(200).tolist())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda rows: rows.assign(amount=200 + np.arange(len(rows)) % 3),
        lambda rows: rows.assign(score=rows.score**0.4),
        lambda rows: rows.assign(score=rows.score * 1000),
    ],
    ids=["amounts all alike", "chances do not hold", "not chances"],
)
def test_it_is_not_offered_without_grounds(rows, spoil):
    assert evaluate(spoil(rows), **COSTS).value["by_worth"] is None


@pytest.mark.parametrize(
    "for_the_rest",
    [
        lambda amount: amount * np.nan,
        lambda amount: amount * 0,
        lambda amount: amount * 0 - 1,
        lambda amount: amount * 0 + 50,
        lambda amount: amount * (np.arange(len(amount)) % 4 > 0),
        lambda amount: amount / 10,
    ],
    ids=["blank", "zero", "minus one", "a default", "often zero", "far less"],
)
def test_an_amount_known_only_after_the_outcome_never_ranks(rows, for_the_rest):
    leaky = rows.assign(amount=rows.amount.where(rows.actual == 1, for_the_rest(rows.amount)))
    report = evaluate(leaky, **COSTS)
    assert report.value["by_worth"] is None
    with pytest.raises(InputError, match="“amount”") as refusal:
        report.at(rank_by="worth")
    assert refusal.value.setting == "rank_by"


def test_zeros_that_both_outcomes_have_are_no_leak(rows):
    assert evaluate(rows.assign(amount=rows.amount * (rows.index % 3 > 0)), **COSTS).value["by_worth"]


@pytest.mark.parametrize("options", [{}, COSTS | {"case_value": 200}])
def test_it_needs_a_column(rows, options):
    with pytest.raises(InputError, match="differs from row to row"):
        evaluate(rows, rank_by="worth", **options)
