"""The JSON's `effect`."""

from typing import Any

from ....stats.value import Costs
from .advice import advice_on
from .analysis import ArmEffect, Trial
from .money import earnings
from .planning import more_rows, more_rows_for_money
from .targeting import targeting_data


def effect_data(trial: Trial, costs: Costs | None) -> dict[str, Any]:
    control = trial.control.whole
    return {
        "column": trial.arms.column,
        "aim": "raise" if trial.sign > 0 else "lower",
        "advice": advice_on(trial, costs),
        "control": {
            "name": trial.arms.names[0],
            "rows": int(control.rows),
            "mean": control.mean if control.rows else None,
        },
        "arms": [_arm_data(trial, each, costs) for each in trial.effects],
    }


def _arm_data(trial: Trial, effect: ArmEffect, costs: Costs | None) -> dict[str, Any]:
    found, money, plan = effect.found, earnings(trial, effect, costs) if costs else None, more_rows(trial, effect)
    is_compared = min(found.rows) > 0
    compared: dict[str, float] = {"rows": found.rows[0], "control_rows": found.rows[1]}
    compared |= {"mean": found.treated_mean, "control_mean": found.control_mean} if is_compared else {}
    return {
        "name": effect.name,
        "rows": effect.rows,
        "mean": effect.mean if effect.rows else None,
        "difference": found.difference if is_compared else None,
        "interval": found.interval and list(found.interval),
        "verdict": effect.verdict,
        **targeting_data(trial, effect),
        "p_value": found.p_value,
        "adjusted_p_value": effect.adjusted_p,
        "doubt": effect.doubt,
        "within_bands": compared if effect.strata else None,
        "extra": None if effect.doubt else found.difference * found.weight,
        "gain": money and money.gain,
        "gain_interval": money and list(money.interval),
        "more_rows": plan.rows if plan and plan.is_as_seen else more_rows_for_money(trial, effect, money),
    }
