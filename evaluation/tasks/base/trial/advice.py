"""What to do about the action as it was run. Every closing sentence reads this one code."""

from typing import Literal

from ....stats.value import Costs
from .analysis import Trial
from .money import earnings

Advice = Literal["carry_on", "stop", "keep_testing", "no_claim"]


def advice_on(trial: Trial, costs: Costs | None) -> Advice:
    effect = trial.leading
    if effect.doubt:
        return "no_claim"
    money = costs and earnings(trial, effect, costs)
    verdicts = {effect.verdict, money.verdict} if money else {effect.verdict}
    return "stop" if "worse" in verdicts else "keep_testing" if "unclear" in verdicts else "carry_on"
