"""The checks on any model that is judged by a loss."""

from typing import Any

from ...document.checklist import Check, Outcome
from ...stats.losses import FEWEST_FOR_VERDICT, RATIO_THAT_MATTERS
from ...stats.ranges import around
from ..base import checks
from .view import LossView

ENOUGH_UNITS = 30
_SUSPICIOUS_SKILL = 0.995


def _enough(view: LossView[Any]) -> Outcome:
    units = view.card.skill.loss.rows
    if view.card.sampling.clusters is not None:
        return checks.enough_clusters(view, view.words.all_rows, units, ENOUGH_UNITS, FEWEST_FOR_VERDICT)
    if units >= ENOUGH_UNITS:
        return "passed", f"It holds {view.words.n_rows(view.card.unit_count)}."
    effect = "which is too few for a verdict" if units < FEWEST_FOR_VERDICT else "so every figure is rough"
    held = (
        view.words.n_rows(units) if view.card.rows.row_weights is None else f"the equal of {view.words.n_rows(units)}"
    )
    return "failed", f"The file holds only {held}, {effect}. Test on more before relying on it."


def _believable(view: LossView[Any]) -> Outcome:
    if (view.card.skill.value or 0) < _SUSPICIOUS_SKILL:
        return "passed", "It is not too good to be true."
    return "failed", "The model is all but perfect, which real models seldom are. Check that it never saw the answers."


def _generalises(view: LossView[Any]) -> Outcome:
    trained = view.training_card
    if trained is None:
        return "not_applicable", "That takes training rows to compare with."
    seen, unseen = trained.skill.loss, view.card.skill.loss
    if min(seen.rows, unseen.rows) < FEWEST_FOR_VERDICT:
        return "not_applicable", "There are too few rows on one side to judge the gap."
    spelled = [view.spell_loss(card.mean_plain_loss) for card in (trained, view.card)]
    gap = f"{view.LOSS_NAME}: {spelled[0]} on training rows, and {spelled[1]} on unseen ones."
    beyond_luck = around(unseen.value - seen.value, unseen.variance + seen.variance).low > 0
    if beyond_luck and unseen.value >= seen.value * RATIO_THAT_MATTERS:
        return "failed", f"{gap} It has partly memorised, so quote only the unseen rows' figures."
    return "passed", gap


def _costs_complete(view: LossView[Any]) -> Outcome:
    if view.missing_cost:
        seen = f"{view.missing_cost} has no price, so no cost is counted yet."
        return "failed", seen, "Give it one, or 0 if it is free."
    return ("passed", "None is blank.") if view.has_costs else ("not_applicable", "No costs were entered.")


def _today_is_sound(view: LossView[Any]) -> Outcome:
    """Beating a column that is reversed or in another unit shows nothing."""
    if view.todays is None:
        return "not_applicable", "Today's method has not been given."
    plan = view.NO_MODEL
    if not view.todays.skill.verdict == view.todays.card.skill.verdict == "worse":
        return "passed", f"Nothing shows that it does worse than {plan}."
    seen = f"{view.heading_of('today')} does worse than {plan}, so it is easy to beat."
    column = view.words.names.quoted(view.today_column)
    return "failed", seen, f"Check that {column} is the right column, and is written as intended."


CHECKS = (
    Check("cost_missing", "Has every cost been given?", "warning", _costs_complete, "a cost is missing"),
    Check("few_cases", "Is there enough to judge?", "warning", _enough, "the file is small"),
    *checks.of_the_rows(_believable, _generalises),
    Check("today_is_poor", "Is today's method a fair rival?", "warning", _today_is_sound, "today's method is poor"),
    checks.GROUPS,
)
