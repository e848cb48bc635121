"""The verdict, weak spots, comparisons and checks, in words that fit any graded task."""

from typing import TYPE_CHECKING, Any

from ...document import checklist
from ...document.checklist import Check, Outcome
from ...document.measures import Idea
from ...stats.groups import Group, weakest_first
from ...stats.losses import FEWEST_FOR_VERDICT, FEWEST_IN_GROUP, RATIO_THAT_MATTERS, GroupLoss
from ...stats.ranges import around
from ...text.numbers import count, percent
from ...text.sentences import groups_sentence, who_leads
from .scorecard import LossComparison

if TYPE_CHECKING:
    from .view import LossView

ENOUGH_UNITS = 30
_SUSPICIOUS_SKILL = 0.995


def verdict(view: "LossView[Any]") -> str:
    if view.verdict == "unclear":
        return f"We cannot tell whether the model is better than {view.NO_MODEL}."
    return f"The model is {view.verdict} than {view.NO_MODEL}."


def weaker_groups(view: "LossView[Any]") -> list[Group[GroupLoss]]:
    return weakest_first(view.groups)


def weak_spots(view: "LossView[Any]") -> str:
    return groups_sentence(view.groups, weaker_groups(view), view.words.all_rows, view.words.all_rows)


def how_groups_are_judged(view: "LossView[Any]") -> str:
    return (
        f"A group is weaker when its mistakes are at least {percent(RATIO_THAT_MATTERS - 1)} above the rest's, by more "
        f"than luck. That allows for all {len(view.groups)} groups checked, "
        f"and takes {FEWEST_IN_GROUP} {view.words.all_rows}."
    )


def best_model(view: "LossView[Any]") -> str:
    names = [model.name for model in view.predictions.models]
    return who_leads(names, [(each.names, each.winner) for each in view.comparisons], "does better")


def head_to_head(view: "LossView[Any]", comparison: LossComparison) -> list[str]:
    (first, second), wins = comparison.names, comparison.pair.wins
    gap = "is more than luck would explain" if comparison.winner else "could be luck"
    all_shared = comparison.pair.units == len(view.card.loss) == len(view.rival_in(comparison).card.loss)
    return [
        (
            f"Of the same {view.words.n_rows(comparison.pair.units)}, “{first}” does better on {count(wins[0])} "
            f"and “{second}” on {count(wins[1])}."
        ),
        f"The gap {gap}." if view.task == "multiclass" else f"Counting how much better each time, the gap {gap}.",
        "" if all_shared else f"The picture covers all of each model's {view.words.all_rows}, shared or not.",
    ]


def _enough(view: "LossView[Any]") -> Outcome:
    units = view.card.skill.loss.rows
    if units >= ENOUGH_UNITS:
        return "passed", f"It holds {view.words.n_rows(len(view.card.loss))}."
    effect = "which is too few for a verdict" if units < FEWEST_FOR_VERDICT else "so every figure is rough"
    held = view.words.n_rows(units) if view.card.weights is None else f"the equal of {view.words.n_rows(units)}"
    return "failed", f"The file holds only {held}, {effect}. Test on more before relying on it."


def _believable(view: "LossView[Any]") -> Outcome:
    if (view.card.skill.value or 0) < _SUSPICIOUS_SKILL:
        return "passed", "It is not too good to be true."
    return "failed", "The model is all but perfect, which real models seldom are. Check that it never saw the answers."


def _generalises(view: "LossView[Any]") -> Outcome:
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


def _groups(view: "LossView[Any]") -> Outcome:
    if weaker_groups(view):
        return "failed", weak_spots(view), "Rely on it less in such groups."
    return "passed" if any(group.status != "too_few" for group in view.groups) else "not_applicable", weak_spots(view)


CHECKS = (
    Check("few_cases", "Is there enough to judge?", "warning", _enough, "the file is small"),
    checklist.shared("suspiciously_perfect", _believable),
    checklist.shared("rows_excluded", checklist.all_rows_used),
    checklist.shared("training_rows", checklist.unseen_only),
    checklist.shared("memorising", _generalises),
    checklist.shared("weak_segment", _groups),
)


def _first_range(view: "LossView[Any]") -> str:
    ranged = (f"{measure.name}: {measure.in_file(view)}" for measure in view.measures if measure.range(view))
    return next(ranged, "No figure here has a range.")


IDEAS = (
    Idea(
        name="Plausible range",
        also="95% confidence interval",
        meaning="How far a figure could be from the truth, just because the file holds a limited number of {rows}.",
        example="A poll of 1,000 voters that says 40% means somewhere from 37% to 43%.",
        formula="Student's range for a mean, Wilson's for a share, and Fieller's for a ratio of two means",
        misleads="It covers the luck of the draw only, and not a changing world or a biased file.",
        meeting="Yes",
        in_file=_first_range,
    ),
    Idea(
        name="Weak group",
        also="segment, Holm's correction",
        meaning="A group of {rows} for which the model does clearly worse than for the rest.",
        example="A map that is good in town and poor in the hills.",
        formula="a mean loss at least 25% above the rest's, beyond luck after allowing for every group checked",
        misleads="Some groups are harder for any model. “No weakness seen” is not proof of fairness.",
        meeting="Yes",
        in_file=weak_spots,
    ),
)
