"""Whether acting is meant to raise the outcome, or to lower it."""

from dataclasses import replace

from ....data import Predictions
from ....options import Options, applying, values
from ....stats.value import Costs, Payoff
from ....tables.labels import means_yes
from ....tables.names import plain, words

_UNWANTED = words(
    "churn churned churner churners exited attrition left leaver leavers cancelled canceled cancellation cancellations "
    "lapsed lost default defaulted defaults defaulters bad bads delinquent arrears late overdue unpaid fraud frauds "
    "fraudulent chargeback died death deaths dead mortality readmitted readmission relapse relapsed infected disease "
    "defect defects defective faulty failed failure failures claim claims claimed spam complaint complaints complained "
    "unsubscribed dropout dropped quit missed noshow abandoned refund refunded returns loss losses cost costs delay "
    "errors incidents accidents resilie resiliation fraude gekundigt kundigung ausfall betrug abandono impago"
)
_WANTED = words("stayed retained renewed active paid repaid good survived recovered cured attended bought converted")
_NEGATIONS = words("no not non never without")


def _is_unwanted(text: str) -> bool | None:
    said = words(text)
    if plain(text) == "no show":
        return True
    return bool(said & _UNWANTED) != bool(said & _NEGATIONS) if said & (_UNWANTED | _WANTED) else None


def aim_of(predictions: Predictions, options: Options) -> int:
    """Give 1 if more of the outcome is better, and -1 if less is. The names decide unless the option does."""
    if aim := options.get("aim"):
        return 1 if aim == "raise" else -1
    return -1 if _by_the_names(predictions, options) else 1


def is_plainly_wanted(predictions: Predictions, options: Options) -> bool:
    """Whether it goes without saying that more is better, as of buyers."""
    return _by_the_names(predictions, options) is False and options.get("aim") in (None, "raise")


def _by_the_names(predictions: Predictions, options: Options) -> bool | None:
    """Whether the outcome is unwanted, if any of its names tells."""
    spoken, positive = applying.words(options), predictions.positive
    by_column = _is_unwanted(predictions.actual)
    if positive and means_yes(positive) is False:
        by_column = not by_column
    signs = (_is_unwanted(spoken.outcome), _is_unwanted(spoken.cases), _is_unwanted(positive), by_column)
    return next((each for each in signs if each is not None), None)


def money_in(options: Options, predictions: Predictions, is_trial: bool) -> Costs | Payoff | None:
    """Read the money. Where the cases are unwanted, it is the rest who take an incentive."""
    money = values.money(options, is_trial)
    if isinstance(money, Costs) and money.incentive:
        return replace(money, prevents=aim_of(predictions, options) < 0)
    return money
