"""The advice and the comparisons, in words that fit any task judged by a loss."""

from typing import Any

from ...stats.losses import FEWEST_FOR_VERDICT, FEWEST_IN_GROUP, RATIO_THAT_MATTERS
from ...text.numbers import capital, count, percent
from .view import LossView

NO_CAUSE = "This file shows how well the model predicts. It does not show that using it changes any outcome."


def how_groups_are_judged(view: LossView[Any]) -> str:
    return (
        f"A group is weaker when its mistakes are at least {percent(RATIO_THAT_MATTERS - 1)} above the rest's, by more "
        f"than luck. That allows for all {len(view.groups)} groups checked, "
        f"and takes {FEWEST_IN_GROUP} {view.words.all_rows}."
    )


def head_to_head(view: LossView[Any]) -> list[str]:
    comparison = view.comparison
    (first, second), wins = comparison.names, comparison.pair.wins
    gap = "is more than luck would explain" if comparison.winner else "could be luck"
    all_shared = comparison.pair.units == len(view.card.loss) == len(view.other.card.loss)
    return [
        (
            f"Of the same {view.words.n_rows(comparison.pair.units)}, “{first}” does better on {count(wins[0])} "
            f"and “{second}” on {count(wins[1])}."
        ),
        f"{view.GAP_COUNTS} {gap}.",
        "" if all_shared else f"The picture covers all of each model's {view.words.all_rows}, shared or not.",
    ]


def dearer(view: LossView[Any]) -> str:
    """Say that the model costs more than doing without it, if it does: it can predict well and still not pay."""
    bill = view.bill
    return f"{view.how_used}, it costs more than {bill.alternative}" if bill and bill.saving < 0 else ""


def opening(view: LossView[Any]) -> str:
    if view.verdict == "better":
        return (
            f"{capital(dearer(view))}." if dearer(view) else f"The model beats {view.NO_MODEL}: {view.in_a_nutshell}."
        )
    if len(view.card.loss) < FEWEST_FOR_VERDICT:
        return f"Don't use this model yet: we cannot tell from only {view.words.n_rows(len(view.card.loss))}."
    why = "it is worse than" if view.verdict == "worse" else "we cannot tell whether it is better than"
    return f"Don't use this model yet: {why} {view.NO_MODEL}."


def decision(view: LossView[Any]) -> str:
    if view.verdict != "better":
        return "Hold off for now."
    return f"Hold off for now: {dearer(view)}." if dearer(view) else "Use the model, starting with a trial."


def next_steps(view: LossView[Any]) -> list[str]:
    if view.verdict == "better" and dearer(view):
        return ["Check the costs, and whether another way of using the model pays.", "Carry on as today until then."]
    if view.verdict == "better":
        return [
            f"Run it beside today's way of working on new {view.words.all_rows}, and compare the two.",
            NO_CAUSE,
        ]
    first = (
        "Check that the predictions belong to this outcome."
        if view.verdict == "worse"
        else f"Test it on more {view.words.all_rows}."
    )
    return [first, "Carry on as today until then."]
