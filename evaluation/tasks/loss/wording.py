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
    from .view import Graded

ENOUGH_UNITS = 30
_SUSPICIOUS_SKILL = 0.995


def verdict(at: "Graded[Any]") -> str:
    if at.verdict == "unclear":
        return f"We cannot tell whether the model is better than {at.NO_MODEL}."
    return f"The model is {at.verdict} than {at.NO_MODEL}."


def weaker_groups(at: "Graded[Any]") -> list[Group[GroupLoss]]:
    return weakest_first(at.groups)


def weak_spots(at: "Graded[Any]") -> str:
    return groups_sentence(at.groups, weaker_groups(at), at.words.all_rows, at.words.all_rows)


def how_groups_are_judged(at: "Graded[Any]") -> str:
    return (
        f"A group is weaker when its mistakes are at least {percent(RATIO_THAT_MATTERS - 1)} above the rest's, by more "
        f"than luck. That allows for all {len(at.groups)} groups checked, "
        f"and takes {FEWEST_IN_GROUP} {at.words.all_rows}."
    )


def best_model(at: "Graded[Any]") -> str:
    names = [model.name for model in at.predictions.models]
    return who_leads(names, [(each.names, each.winner) for each in at.comparisons], "does better")


def head_to_head(at: "Graded[Any]", comparison: LossComparison) -> list[str]:
    (first, second), wins = comparison.names, comparison.pair.wins
    gap = "is more than luck would explain" if comparison.winner else "could be luck"
    all_shared = comparison.pair.units == len(at.card.loss) == len(at.rival_in(comparison).card.loss)
    return [
        (
            f"Of the same {at.words.n_rows(comparison.pair.units)}, “{first}” does better on {count(wins[0])} "
            f"and “{second}” on {count(wins[1])}."
        ),
        f"The gap {gap}." if at.task == "multiclass" else f"Counting how much better each time, the gap {gap}.",
        "" if all_shared else f"The picture covers all of each model's {at.words.all_rows}, shared or not.",
    ]


def _enough(at: "Graded[Any]") -> Outcome:
    units = at.card.skill.loss.rows
    if units >= ENOUGH_UNITS:
        return "passed", f"It holds {at.words.n_rows(len(at.card.loss))}."
    effect = "which is too few for a verdict" if units < FEWEST_FOR_VERDICT else "so every figure is rough"
    held = at.words.n_rows(units) if at.card.weights is None else f"the equal of {at.words.n_rows(units)}"
    return "failed", f"The file holds only {held}, {effect}. Test on more before relying on it."


def _believable(at: "Graded[Any]") -> Outcome:
    if (at.card.skill.value or 0) < _SUSPICIOUS_SKILL:
        return "passed", "It is not too good to be true."
    return "failed", "The model is all but perfect, which real models seldom are. Check that it never saw the answers."


def _generalises(at: "Graded[Any]") -> Outcome:
    trained = at.training_card
    if trained is None:
        return "not_applicable", "That takes training rows to compare with."
    seen, unseen = trained.skill.loss, at.card.skill.loss
    if min(seen.rows, unseen.rows) < FEWEST_FOR_VERDICT:
        return "not_applicable", "There are too few rows on one side to judge the gap."
    spelled = [at.spell_loss(card.mean_plain_loss) for card in (trained, at.card)]
    gap = f"{at.LOSS_NAME}: {spelled[0]} on training rows, and {spelled[1]} on unseen ones."
    beyond_luck = around(unseen.value - seen.value, unseen.variance + seen.variance).low > 0
    if beyond_luck and unseen.value >= seen.value * RATIO_THAT_MATTERS:
        return "failed", f"{gap} It has partly memorised, so quote only the unseen rows' figures."
    return "passed", gap


def _groups(at: "Graded[Any]") -> Outcome:
    if weaker_groups(at):
        return "failed", weak_spots(at), "Rely on it less in such groups."
    return "passed" if any(group.status != "too_few" for group in at.groups) else "not_applicable", weak_spots(at)


CHECKS = (
    Check("few_cases", "Is there enough to judge?", "warning", _enough, "the file is small"),
    checklist.shared("suspiciously_perfect", _believable),
    checklist.shared("rows_excluded", checklist.all_rows_used),
    checklist.shared("training_rows", checklist.unseen_only),
    checklist.shared("memorising", _generalises),
    checklist.shared("weak_segment", _groups),
)


def _first_range(at: "Graded[Any]") -> str:
    ranged = (f"{measure.name}: {measure.in_file(at)}" for measure in at.measures if measure.range(at))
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
