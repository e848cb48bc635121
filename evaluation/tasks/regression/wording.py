"""Sentences about predicted numbers, in the outcome's own unit."""

import math
from dataclasses import astuple

import numpy as np

from ...stats.losses import FEWEST_FOR_VERDICT
from ...text import numbers
from ...text.numbers import between, count, percent
from .view import RegressionView

DOMINATING_SHARE = 0.5


def how_sure(view: RegressionView) -> str:
    """Give the range of the average miss, or say that a model lost by its large misses, which count most."""
    bounds, decision = view.card.errors.absolute.range(low=0), view.decision
    other = view.errors_of(decision.against).squared.value
    if decision.advice == "reject" and other and not view.has_costs:
        ratio = view.card.errors.squared.value / other
        times = numbers.estimate(ratio, 2 if ratio > 1.1 else 4)
        return f"Counting large misses most, it has {times} times the error of {view.alternative}."
    if bounds is None or view.card.errors.absolute.rows < FEWEST_FOR_VERDICT:
        return ""
    return (
        f"With new {view.words.all_rows} like these, expect an average miss of {between(*map(view.in_units, bounds))}."
    )


def despite_the_misses(view: RegressionView) -> str:
    """With lopsided costs, the sizes of the misses can point the other way from the advice."""
    if view.bill is None or view.prices[0] == view.prices[1]:
        return ""
    gap = view.card.errors.absolute.value - view.errors_of(view.decision.against).absolute.value
    if gap > 0 and view.decision.is_use:
        return "Its misses are larger, but they fall on the side that costs less."
    is_dearer = gap < 0 and view.bill.saving < 0
    return "Its misses are smaller, but too many fall on the side that costs more." if is_dearer else ""


def leans(view: RegressionView) -> bool:
    """Beyond luck, and large enough to matter beside the misses themselves."""
    errors = view.card.errors
    return errors.bias.p_value < 0.05 and abs(errors.bias.value) >= errors.absolute.value / 10


def lean(view: RegressionView) -> str:
    bias = view.card.errors.bias.value
    if not leans(view):
        return (
            f"It shows no clear tendency to run high or low{', though these costs call for one' * bool(view.margin)}."
        )
    tendency = f"It tends to run {'high' if bias > 0 else 'low'}, by {view.in_units(abs(bias))} on average"
    if not view.has_costs or view.margin:
        return f"{tendency}."
    over, under = view.prices
    return f"{tendency}, as these costs call for." if bias * (under - over) > 0 else f"{tendency}."


def with_a_margin(view: RegressionView) -> str:
    if (margin := view.margin) is None:
        return ""
    size = view.in_units(abs(margin.amount))
    change = f"Adding {size} to" if margin.amount > 0 else f"Subtracting {size} from"
    return f"{change} each prediction would cut its cost by about {percent(margin.share_saved)}."


def fixed_guess(view: RegressionView) -> str:
    """Spell the guess that costs least, unless a report would give away one of the few rows beyond it."""
    errors = view.errors_of("constant")
    beyond = view.remembered("beyond the guess", lambda: min(np.sum(errors.signed >= 0), np.sum(errors.signed <= 0)))
    return view.in_units(float(errors.predicted[0]), 3) if beyond >= view.least_step else ""


def the_fixed_guess(view: RegressionView) -> str:
    guess = fixed_guess(view) if view.has_costs and "constant" in view.shown_ways else ""
    return guess and f"The cheapest fixed guess is {guess} for every {view.words.row}."


def tolerance(view: RegressionView) -> str:
    return numbers.with_currency(numbers.typed(view.position), view.words.unit)


def within(view: RegressionView) -> str:
    close = f"off by {tolerance(view)} or less" if view.position else "exactly right"
    return (
        f"It is {close} for {percent(view.within())} of {view.words.all_rows}, "
        f"against {percent(view.within(view.without))} with {view.TODAY if view.today_column else 'no model'}."
    )


def beyond(view: RegressionView) -> str:
    tally = view.cells().for_display()
    if not tally.unlisted:
        return "None is further off than that."
    sides = f"too high for {count(tally.missed)} and too low for {count(tally.left_alone)}"
    return f"Of the {view.words.n_rows(tally.unlisted)} further off, it is {sides}."


def _averaged(view: RegressionView, index: int) -> str:
    """On a scale that crosses zero, three figures of a value near zero would be absurdly precise."""
    tenths = view.tenths
    largest = max(abs(value) for each in tenths for value in astuple(each))
    places = (2 if min(min(astuple(each)) for each in tenths) < 0 else 15) - math.floor(math.log10(largest or 1))
    predicted, actual = (view.in_units(round(value, places), 3) for value in astuple(tenths[index]))
    return f"averaged {predicted}, and the truth {actual}"


def by_tenth(view: RegressionView) -> str:
    return f"Its highest tenth of predictions {_averaged(view, -1)}."


def lowest_tenth(view: RegressionView) -> str:
    return f"Its lowest tenth {_averaged(view, 0)}."


def worst_few(view: RegressionView) -> str:
    found = view.card.errors.worst_few
    if found is None:
        return "There are too few misses to single any out."
    rows, share, _ = found
    if view.offered and view.card.unit_count < 100 * view.least_step:
        # With the total error beside it, the share would give those few misses.
        how_much = "most" if share >= DOMINATING_SHARE else "less than half"
        return f"The worst few misses make {how_much} of all the error, when large misses count extra."
    worst = "worst miss makes" if rows == 1 else f"{count(rows)} worst misses make"
    return f"The {worst} {percent(share)} of all the error, when large misses count extra."


def rmse_without(view: RegressionView) -> str:
    found, rmse = view.card.errors.worst_few, view.card.errors.squared.value**0.5
    if found is None:
        return ""
    worst = "the worst one" if found[0] == 1 else f"the worst {count(found[0])}"
    return f"Without {worst}, RMSE falls from {view.in_units(rmse, 3)} to {view.in_units(found[2], 3)}."


def assumptions(view: RegressionView) -> str:
    if not view.has_costs:
        return "No costs are counted." if view.missing_cost else "No costs were entered."
    over, under = map(view.words.price, view.prices)
    return f"This assumes {over} for {view.one_unit} too high, and {under} for {view.one_unit} too low."
