"""A payoff can be a share of a column."""

import numpy as np
import pytest

from evaluation import evaluate
from evaluation.errors import InputError
from tests.files import predictions

LOANS = predictions(400).assign(amount=np.random.default_rng(3).integers(500, 9000, 400))
APPROVED = LOANS[LOANS.score < 0.3]
PROFIT = (APPROVED.amount * np.where(APPROVED.actual, -0.6, 0.2)).sum()


def profit(frame, payoff):
    return evaluate(frame, threshold=0.3, payoff=payoff).value["at_cut_off"]


@pytest.mark.parametrize(
    "payoff",
    [
        "tn=0.2*amount,fn=-0.6*amount",
        "tn=20%*amount, fn=-60%*amount",
        "tn = Amount * .2, fn = amount × −60 %",
        {"tn": "2e-1*amount", "fn": "0.6*-amount"},
    ],
)
def test_each_spelling_gives_the_profit_of_those_approved(payoff):
    assert profit(LOANS, payoff) == pytest.approx(PROFIT)


def test_a_column_whose_own_name_holds_a_star_comes_first():
    frame = LOANS.assign(**{"2*amount": LOANS.amount * 0.2, "a*b": LOANS.amount})
    assert profit(frame, "tn=2*amount,fn=-0.6*a*b") == pytest.approx(PROFIT)


def test_a_case_can_be_worth_a_share():
    value = evaluate(LOANS, threshold=0.3, action_cost=5, case_value="10%*amount", changed_share=1).value
    listed = LOANS[LOANS.score >= 0.3]
    assert value["at_cut_off"] == pytest.approx((listed.amount * listed.actual * 0.1 - 5).sum())


@pytest.mark.parametrize(
    ("payoff", "says"),
    [("tn=20%", "as in 20%\\*amount"), ("tn=0.2*sum", "No column is called .sum"), ("tn=1e999*amount", "too large")],
)
def test_what_cannot_be_read_is_refused_with_its_cause(payoff, says):
    with pytest.raises(InputError, match=says):
        profit(LOANS, payoff)
