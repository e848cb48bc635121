"""The advice and the comparisons, in words that fit any task judged by a loss."""

from typing import Any

from ...data.todays_method import WithToday
from ...stats.group_losses import FEWEST_IN_GROUP
from ...text.numbers import count, percent
from ..base import advice
from ..base.trial.telling import Telling
from ..base.trial.wording import tenth_answer
from . import costs
from .view import LossView

_NO_CAUSE = "This file shows how well the model predicts. It does not show that using it changes any outcome."


def cause(view: LossView[Any]) -> str:
    return " ".join(tenth_answer(Telling.of(view))) if view.predictions.arms else _NO_CAUSE


def how_groups_are_judged(view: LossView[Any]) -> str:
    return (
        f"Some groups are harder for any model, so more mistakes alone are no fault. {view.group_tests.FAULTS} "
        f"That allows for luck in all {view.groups.judged} groups checked, "
        f"and takes {view.words.n_rows(FEWEST_IN_GROUP)}."
    )


def head_to_head(view: LossView[Any]) -> list[str]:
    comparison = view.comparison
    (first, second), wins = comparison.names, comparison.pair.wins
    gap = "is more than luck would explain" if comparison.winner else "could be luck"
    all_shared = comparison.pair.units == view.card.unit_count == view.other.card.unit_count
    return [
        (
            f"Of the same {view.words.n_rows(comparison.pair.units)}, “{first}” does better on {count(wins[0])} "
            f"and “{second}” on {count(wins[1])}."
        ),
        f"{view.GAP_COUNTS} {gap}.",
        "" if all_shared else f"The picture covers all of each model's {view.words.all_rows}, shared or not.",
    ]


def opening(view: LossView[Any]) -> str:
    if not view.decision.is_use:
        return advice.refusal(view)
    if (bill := view.bill) is None:
        return f"The model beats {view.alternative}: {view.in_a_nutshell}."
    rows = view.words.n_rows(view.card.total)
    return f"The model beats {view.alternative}: it saves {costs.gap(bill, view.words)} for every {rows}."


def about_today(view: LossView[Any]) -> str:
    """Name the column, and the rows that it takes away."""
    given = view.predictions
    if not isinstance(given, WithToday):
        return ""
    first = f", {'lowest' if given.is_ranks else 'highest'} first" if view.task == "ranking" else ""
    blank = sum(each.row_count for each in view.model.left_out if each.code == "today_blank")
    left_out = (
        f" Every figure leaves out the {count(blank)} row{'s' * (blank > 1)} where it has no answer." if blank else ""
    )
    return f"{view.heading_of('today')} is {view.words.names.quoted(given.today)}{first}.{left_out}"


def money(view: LossView[Any]) -> list[str]:
    """Give the gain, and how sure it is."""
    if (bill := view.bill) is None:
        return []
    is_one_of_many = "one_of_many" in view.decision.reasons
    return [costs.headline(bill, view.words), costs.how_sure(bill, view.words, is_one_of_many)]


def the_models_own(view: LossView[Any]) -> str:
    """Say how much of the gain over today's method needs no model."""
    if view.bill is None or not view.decision.is_use or view.decision.against != "today":
        return ""
    plan, cost = view.cheapest_plan
    share = (view.bill.without - cost) / view.bill.saving
    part = percent(share) if share < 1 else "all"
    return f"With no model, {plan} would bring {part} of that." if share > 0 else ""


def decision(view: LossView[Any]) -> str:
    if view.decision.is_use:
        return "Use the model, starting with a trial."
    return advice.refusal(view) if view.change else advice.closing_refusal(view)


def next_steps(view: LossView[Any]) -> list[str]:
    if view.decision.is_use:
        return [advice.better_model(view), view.change, view.trial]
    if view.change:
        return [advice.better_model(view), view.change, advice.meanwhile(view)]
    return [*advice.next_steps_without(view), view.if_misjudged]
