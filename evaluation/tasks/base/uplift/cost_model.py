"""A list's gain, as the trial measured it, in a form that a workbook or a web page can redo."""

from collections.abc import Sequence

import numpy as np

from ....document.cost_model import COUNT, CostModel, Input, MoneyTerm
from ....text.numbers import capital
from .along import Along
from .analysis import Reading


def priced(along: Along, reading: Reading) -> tuple[dict[str, float], float]:
    """What each input is multiplied by, and the part that follows none."""
    costs, sign = along.say.costs, along.trial.sign
    each = {"action_cost": -reading.length, "fixed_cost": -float(reading.length > 0)}
    if along.say.is_yes_no:
        each["incentive"] = -reading.length * (reading.means[0] if sign > 0 else 1 - reading.means[0])
    if costs and isinstance(costs.case_value, str):
        return each, (reading.gain or 0.0) - sum(getattr(costs, key) * times for key, times in each.items())
    return each | {"case_value": sign * reading.extra}, 0.0


def cost_model(along: Along, positions: Sequence[int]) -> CostModel | None:
    """None unless each of the lists has figures."""
    say, whole, found = along.say, along.whole, list(filter(None, map(along.reading_at, positions)))
    if whole is None or len(found) < len(positions):
        return None
    labels = {
        "action_cost": say.cost_label,
        "case_value": say.worth_label,
        "incentive": "Incentive",
        "fixed_cost": "Fixed cost",
    }
    keys = [key for key in labels if key in priced(along, whole)[0]]
    inputs = [
        Input(key, labels[key], getattr(say.costs, key, 0.0 if key in ("fixed_cost", "incentive") else None))
        for key in keys
    ]

    def terms(readings: Sequence[Reading]) -> list[MoneyTerm]:
        sums = [priced(along, each) for each in readings]
        own = [MoneyTerm(labels[key], np.array([each[key] for each, _ in sums]), (key,)) for key in keys]
        return [*own, MoneyTerm("What acting brought", np.array([rest for _, rest in sums]), ())]

    lengths, limits = np.array([each.length for each in found]), {}
    if (capacity := say.view.options.get("capacity")) is not None:
        inputs.append(Input("capacity", f"The most {say.words.all_rows} we can {say.words.act}", capacity, COUNT))
        limits["capacity"] = [MoneyTerm("On the list", lengths, ())]
    if (budget := say.view.options.get("budget")) is not None:
        inputs.append(Input("budget", "Budget", budget))
        limits["budget"] = [MoneyTerm("", lengths, ("action_cost",)), MoneyTerm("", np.sign(lengths), ("fixed_cost",))]
    without = {"The whole list" if along.uplift.is_of_a_list else "Everybody": terms([whole] * len(found))}
    if not along.uplift.is_of_a_list:
        without["A random list of the same length"] = terms([along.at_random(each.length) or each for each in found])
    choices = [capital(along.the_list(each)) for each in positions] if len(positions) > 1 else ()
    return CostModel(inputs, terms(found), "Gain", without, limits, choices, "This list", "going by the trial")
