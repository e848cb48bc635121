"""What to tell the room: the opening, the close, and the links between them."""

from ....document import checklist
from ....stats.cut_offs import CutOff
from ....text.numbers import capital, count, out_of
from .. import checks
from ..view import Scene
from . import chance, money, summary, the_list


def is_ready(at: Scene) -> bool:
    """Whether the evidence supports using the model."""
    return (at.worth.cross_fit.verdict if at.worth else at.card.verdict) == "better" and at.counts.has_both_classes


def opening(at: Scene) -> str:
    if at.worth or not is_ready(at):
        return summary.headline(at)
    found = f"{at.roughly}{count(at.tally.found)} of the {at.words.n_cases(at.tally.cases)}"
    return f"The model beats chance: {at.words.act} {at.the_list_of_all}, and you reach {found}."


def off_the_recommendation(at: Scene) -> str:
    if at.worth and is_ready(at) and at.position != at.suggested.position:
        return f"The table shows {at.the_list}, not the recommended list."
    return ""


def without_a_model(at: Scene) -> str:
    (some,), whole = out_of(at.counts.base_rate)
    cases = f"about {some} of every {whole} are {at.words.all_cases}"
    return f"If we {at.words.act} {at.words.all_rows} at random, {cases}." if at.counts.has_both_classes else ""


def finding_all(at: Scene) -> str:
    if not at.card.can_rank:
        return ""
    there = at.at(CutOff("find", 1).position(at.counts))
    cost = (
        f"{capital(at.evidence)} that takes {there.the_list}, with {the_list.false_alarms(there.tally.false_alarms)}."
    )
    return f"{cost} {the_list.missing_none(there)}".strip()


def longer_list(at: Scene) -> str:
    options = [option.scene for option in money.workloads(at, at)]
    if len(options) == 1:
        return "Every row has the same score, so the only workloads are nobody and everybody."
    shorter, longer = options[-2].tally, options[-1].tally
    more = f"{at.words.n_cases(longer.found - shorter.found, more=True)}"
    alarms = the_list.false_alarms(longer.false_alarms - shorter.false_alarms, more=True)
    return f"Going from {count(shorter.listed)} to {at.words.n_rows(longer.listed)} finds {more}, with {alarms}."


def limits(at: Scene) -> str:
    if at.card.verdict != "better":
        return chance.verdict(at)
    worries = checklist.worries_in(at.analysis.predictions, checks.checklist(at))
    return (
        f"The model beats chance, but {worries}."
        if worries
        else "The model beats chance, and no check raised a warning."
    )


def _objection(at: Scene) -> str:
    """Why the list on the slider cannot be the decision, if it cannot."""
    if over := the_list.over_the_limit(at):
        return over.removesuffix(".")
    return "This list does not pay" if at.worth and at.worth.curve.gain(at.position) <= 0 else ""


def _proposed(at: Scene) -> Scene | None:
    """The list on the slider, or failing that the suggested one."""
    if not _objection(at):
        return at
    return at.suggested if at.suggested.position and not _objection(at.suggested) else None


def closing(at: Scene) -> str:
    if not is_ready(at):
        return "Hold off for now, and judge the model again before acting on it."
    if objection := _objection(at):
        other = _proposed(at)
        instead = f"{at.words.act} {other.the_list}{at.per_period} instead" if other else "the model has none that fits"
        return f"{objection}: {instead}."
    return f"{capital(at.words.act)} {at.the_list}{at.per_period}, and confirm it with a trial."


def next_steps(at: Scene) -> list[str]:
    words = at.words
    if is_ready(at):
        proposed = _proposed(at)
        if proposed is None:
            return ["Raise the limit, or choose from the list by other means.", "Carry on as today until then."]
        trial = (
            money.trial(proposed)
            if at.worth
            else "Agree what one action costs and one case is worth, to find the best length."
        )
        cause = summary.NO_CAUSE if at.worth else f"{summary.NO_CAUSE} {summary.CAUSE_REMEDY}"
        return [the_list.score_rule(proposed), cause, trial]
    if at.card.verdict == "worse":
        return [
            "Check that the scores point the right way, and belong to this outcome.",
            "Carry on as today until then.",
        ]
    if at.card.verdict == "unclear":
        more = f"Test it on more {words.all_rows}: this file holds {words.n_cases(at.counts.cases.row_count)}."
        return [more, "If a larger test shows no more, the model needs better inputs.", "Carry on as today until then."]
    return [
        f"{chance.verdict(at)} At these costs, that is not yet shown to pay.",
        f"Check the costs, or test it on more {words.all_rows}.",
        f"Until then, the safe choice is {money.no_model_name(at)}." if at.worth else "",
    ]
