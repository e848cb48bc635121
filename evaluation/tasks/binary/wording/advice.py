"""What to tell the room: the opening, the close, and the links between them."""

from ....stats.cut_offs import CutOff
from ....text.numbers import capital, count, out_of
from ..view import BinaryView
from . import chance, money, summary, the_list


def is_ready(view: BinaryView) -> bool:
    """Whether the evidence supports using the model."""
    return (view.worth.cross_fit.verdict if view.worth else view.verdict) == "better" and view.counts.has_both_classes


def opening(view: BinaryView) -> str:
    if view.worth or not is_ready(view):
        return summary.headline(view)
    found = f"{view.roughly}{count(view.tally.found)} of the {view.words.n_cases(view.tally.cases)}"
    return f"The model beats chance: {view.words.act} {view.the_list_of_all}, and you reach {found}."


def off_the_recommendation(view: BinaryView) -> str:
    if view.worth and is_ready(view) and view.position != view.suggested.position:
        return f"The table shows {view.the_list}, not the recommended list."
    return ""


def without_a_model(view: BinaryView) -> str:
    (some,), whole = out_of(view.counts.base_rate)
    cases = f"about {some} of every {whole} are {view.words.all_cases}"
    return f"If we {view.words.act} {view.words.all_rows} at random, {cases}." if view.counts.has_both_classes else ""


def finding_all(view: BinaryView) -> str:
    if not view.card.can_rank:
        return ""
    there = view.at(CutOff("find", 1).position(view.counts))
    cost = (
        f"{capital(view.evidence)} that takes {there.the_list}, with {the_list.false_alarms(there.tally.false_alarms)}."
    )
    return f"{cost} {the_list.missing_none(there)}".strip()


def longer_list(view: BinaryView) -> str:
    options = [option.view for option in money.workloads(view, view)]
    if len(options) == 1:
        return "Every row has the same score, so the only workloads are nobody and everybody."
    shorter, longer = options[-2].tally, options[-1].tally
    more = f"{view.words.n_cases(longer.found - shorter.found, more=True)}"
    alarms = the_list.false_alarms(longer.false_alarms - shorter.false_alarms, more=True)
    return f"Going from {count(shorter.listed)} to {view.words.n_rows(longer.listed)} finds {more}, with {alarms}."


def _objection(view: BinaryView) -> str:
    """Why the list on the slider cannot be the decision, if it cannot."""
    if over := the_list.over_the_limit(view):
        return over.removesuffix(".")
    return "This list does not pay" if view.worth and view.worth.curve.gain(view.position) <= 0 else ""


def _proposed(view: BinaryView) -> BinaryView | None:
    """The list on the slider, or failing that the suggested one."""
    if not _objection(view):
        return view
    return view.suggested if view.suggested.position and not _objection(view.suggested) else None


def closing(view: BinaryView) -> str:
    if not is_ready(view):
        return "Hold off for now, and judge the model again before acting on it."
    if objection := _objection(view):
        other = _proposed(view)
        instead = (
            f"{view.words.act} {other.the_list}{view.per_period} instead" if other else "the model has none that fits"
        )
        return f"{objection}: {instead}."
    return f"{capital(view.words.act)} {view.the_list}{view.per_period}, and confirm it with a trial."


def next_steps(view: BinaryView) -> list[str]:
    words = view.words
    if is_ready(view):
        proposed = _proposed(view)
        if proposed is None:
            return ["Raise the limit, or choose from the list by other means.", "Carry on as today until then."]
        trial = (
            money.trial(proposed)
            if view.worth
            else "Agree what one action costs and one case is worth, to find the best length."
        )
        cause = summary.NO_CAUSE if view.worth else f"{summary.NO_CAUSE} {summary.CAUSE_REMEDY}"
        return [the_list.score_rule(proposed), cause, trial]
    if view.verdict == "worse":
        return [
            "Check that the scores point the right way, and belong to this outcome.",
            "Carry on as today until then.",
        ]
    if view.verdict == "unclear":
        more = f"Test it on more {words.all_rows}: this file holds {words.n_cases(view.counts.cases.row_count)}."
        return [more, "If a larger test shows no more, the model needs better inputs.", "Carry on as today until then."]
    return [
        f"{chance.verdict(view)} At these costs, that is not yet shown to pay.",
        f"Check the costs, or test it on more {words.all_rows}.",
        f"Until then, the safe choice is {money.no_model_name(view)}." if view.worth else "",
    ]
