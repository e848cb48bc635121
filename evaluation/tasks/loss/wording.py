"""The advice and the comparisons, in words that fit any task judged by a loss."""

from typing import Any

from ...stats.group_losses import FEWEST_IN_GROUP
from ...text.numbers import count
from ..base import advice
from .view import LossView

NO_CAUSE = "This file shows how well the model predicts. It does not show that using it changes any outcome."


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
    return (
        f"The model beats {view.alternative}: {view.in_a_nutshell}." if view.decision.is_use else advice.refusal(view)
    )


def decision(view: LossView[Any]) -> str:
    return "Use the model, starting with a trial." if view.decision.is_use else advice.closing_refusal(view)


def next_steps(view: LossView[Any]) -> list[str]:
    if not view.decision.is_use:
        return advice.next_steps_without(view)
    trial = f"Run it beside today's way of working on new {view.words.all_rows}, and compare the two."
    return [advice.better_model(view), trial, NO_CAUSE]
