"""What to tell the room: the opening, the close, and the links between them."""

from ....document.section import Stakes
from ....stats.cut_offs import CutOff
from ....text.numbers import about, capital, count, out_of, percent
from ...base import advice as shared
from ...base.stakes import stakes_of
from ..view import BinaryView
from . import approvals, chance, declined, money, the_list, today, trial
from .approvals import if_turned_away

_AS_A_START = " as a starting point"
NO_CAUSE = "This file does not show that acting changes the outcome."


@if_turned_away(approvals.without_a_model)
def without_a_model(view: BinaryView) -> str:
    (some,), whole = out_of(view.counts.base_rate)
    cases = f"about {some} of every {whole} are {view.words.all_cases}"
    return f"If we {view.words.act} {view.words.all_rows} at random, {cases}." if view.counts.has_both_classes else ""


@if_turned_away(approvals.finding_all)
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
    if view.words.turns_away:
        return approvals.loosening(view, options[0].tally, options[1].tally)
    shorter, longer = options[-2].tally, options[-1].tally
    more = f"{view.words.n_cases(longer.found - shorter.found, more=True)}"
    alarms = the_list.false_alarms(longer.false_alarms - shorter.false_alarms, more=True)
    return f"Going from {count(shorter.listed)} to {view.words.n_rows(longer.listed)} finds {more}, with {alarms}."


def _gain(view: BinaryView) -> str:
    """The words that end a headline which advises a list."""
    decision = view.decision
    if view.worth is None and view.proposed.position == view.position:
        found = f"{view.roughly}{count(view.tally.found)} of the {view.words.n_cases(view.tally.cases)}"
        return f", and you reach {found}"
    if not view.shows_gain or decision.contest.gain is None:
        return ""
    gain = f"about {view.words.rough_amount(decision.contest.gain)}{view.per_period}"
    return f", for a gain of {gain}" if decision.against == "nobody" else f", for {gain} more than {view.alternative}"


def headline(view: BinaryView) -> str:
    if not view.counts.has_both_classes:
        return chance.verdict(view)
    if view.asks_direction:
        return declined.question(view)
    if not view.decision.is_use:
        return shared.refusal(view)
    is_chosen = view.worth or view.is_fixed or view.proposed.position != view.suggested.position
    return to_use(view, as_a_start=view.card.has_scores and not is_chosen)


def to_use(view: BinaryView, as_a_start: bool) -> str:
    """Without costs nothing says how long the list should be, so the length that it opens at is only a start."""
    if view.words.turns_away:
        return approvals.recommendation(view, _AS_A_START * as_a_start)
    rule = view.rule
    if view.worth is None and view.decision.against == "today" and rule and rule.against_model:
        lead = rule.against_model.extra_found
        more = f"{about(lead)} more {view.words.case if lead < 1.5 else view.words.all_cases}"
        return f"Use the model: for the same effort, it finds {more} than {view.alternative}."
    if not as_a_start:
        return f"Use the model: {what_to_do(view)}."
    start = view.proposed  # a count of the cases would repeat its length
    reach = f"to reach {percent(start.cells.found / start.cells.cases)} of the {view.words.all_cases}"
    return f"Use the model: {view.words.act} {start.the_list_of_all}{_AS_A_START}, {reach}."


def what_to_do(view: BinaryView) -> str:
    return f"{view.words.act} {view.proposed.the_list_of_all}{_gain(view)}"


def objection(view: BinaryView) -> str:
    """Why not to use the model, where the reason belongs to a yes/no list."""
    reason = view.decision.reasons[0]
    if reason == "too_few" and view.is_clustered:
        return f"in effect, one outcome comes from only {view.n_clusters(view.counts.rarer_rows)}"
    if reason == "too_few":
        rarer = min(view.counts.cases.row_count, view.counts.others.row_count)
        held = view.words.n_cases(rarer) if rarer == view.counts.cases.row_count else f"{count(rarer)} of the rest"
        return f"we cannot tell from only {held}" if view.worth or view.decision.against == "today" else ""
    if view.is_known_to_harm:
        return "a trial showed that acting on its list does harm"
    if reason == "share_unsure":
        return f"the trial leaves it open whether the list beats {view.alternative}"
    if reason == "no_list_pays":
        return f"at these costs, no {view.choice}{money.within_the_limit(view)} pays"
    if view.is_about_the_cut_off:
        return f"no other {view.choice} is shown to gain more"
    if reason == "rule_lists_nobody":
        return f"the approved rule lists none of these {view.words.all_rows}"
    return {"no_list_fits": "no list fits within your limits", "one_class": "the file holds one outcome"}.get(
        reason, ""
    )


def another_cut_off(view: BinaryView) -> str:
    """Where the approved rule has stopped paying, say so if one chosen afresh would."""
    worth = view.exact.worth
    if not view.is_fixed or view.decision.is_use or view.is_about_the_cut_off:
        return ""
    would_do = worth.cross_fit.verdict == "better" if worth else view.decision.reasons[0] == "rule_lists_nobody"
    if not would_do or view.decision.against == "today" or not view.card.has_scores:
        return ""
    return "Another cut-off would do better here: set the approval aside, choose one, and approve that."


def remedy(view: BinaryView) -> str:
    """What to try, where a yes/no list calls for something of its own."""
    rows, reason = view.words.all_rows, view.decision.reasons[0]
    if view.is_known_to_harm:
        return "Change what is done to those on the list, and try that in a new trial."
    if reason == "share_unsure":
        return "Run a larger trial of the list. More rows without a control group would not settle it."
    if view.verdict == "worse":
        return "Check that the scores point the right way, and belong to this outcome."
    if another := another_cut_off(view):
        return another
    if reason == "no_list_fits":
        return "Raise the limit, or choose from the list by other means."
    if reason == "too_few" and view.is_clustered:
        cluster = view.words.names.quoted(view.predictions.roles.cluster)
        return f"Test it on more values of {cluster}: more rows of the same ones tell little."
    if reason in ("too_few", "one_class"):
        return f"Test it on more {rows}: this file holds {view.words.n_cases(view.counts.cases.row_count)}."
    if view.is_about_the_cut_off:
        return "Look again if the costs or the limits change."
    if view.verdict == "better" and view.decision.against != "today":
        return "The model does beat chance, so look again if the costs change."
    return ""


def _against_this_list(view: BinaryView) -> str:
    """Why the list on the slider is not the one advised, if it is not."""
    if view.proposed.position == view.position:
        return ""
    if over := the_list.over_the_limit(view):
        return over.removesuffix(".")
    this = f"This {view.choice}"
    if view.unseen and view.unseen.let_in(view.threshold):
        return f"{this} rests on outcomes that were never seen"
    if view.worth is None:
        return f"{this} makes no use of the model"
    best = max(view.exact.alternatives, key=lambda other: other.gain)
    return f"{this} does not pay" if best.gain <= 0 else f"{this} gains no more than {view.name_of(best.against)}"


@if_turned_away(approvals.off_the_recommendation)
def off_the_recommendation(view: BinaryView) -> str:
    """Tell the list on the slider from the one in the headline, or that one from the best."""
    if not view.decision.is_use:
        return ""
    if view.proposed.position != view.position:
        return f"The table shows {view.the_list}, not the recommended list."
    if view.worth is None or view.position == view.suggested.position:
        return ""
    less = view.worth.curve.gain(view.suggested.position) - view.worth.curve.gain(view.position)
    if less <= 0:
        return ""
    which = "approved list" if view.is_fixed else f"best list{money.within_the_limit(view)}"
    best = f"the {which}, {view.suggested.the_list}"
    return f"This length is your choice. {capital(view.evidence)}, {best}, gains {view.words.amount(less)} more."


def closing(view: BinaryView) -> str:
    if declined.on_top_of_today(view):
        return "Keep today's rule, and use the model only on top of it."
    if not view.decision.is_use:
        return f"Keep {view.alternative}." if view.is_about_the_cut_off else shared.closing_refusal(view)
    if view.words.turns_away:
        return approvals.closing(view, _against_this_list(view))
    proposed = view.proposed
    the_plan = f"{view.words.act} {proposed.the_list}{view.per_period}"
    if against := _against_this_list(view):
        return f"{against}: {the_plan} instead."
    then = "confirm it with a trial" if trial.is_within_reach(view) else "check the results"
    return f"{capital(the_plan)}, and {then}."


def how_to_confirm(view: BinaryView) -> str:
    if not view.decision.is_use:
        return shared.what_would_settle_it(view)
    if view.words.turns_away:
        return approvals.how_to_confirm(view)
    if view.worth is None:
        return "Agree what one action costs and one case is worth, to find the best length."
    return trial.plan(view.proposed)


def stakes(view: BinaryView) -> Stakes | None:
    """Give the money of the list that is advised."""
    worth, contest, words, proposed = view.worth, view.decision.contest, view.words, view.proposed
    if worth is None or not view.decision.is_use or not view.shows_gain or contest.gain is None:
        return None
    name = "Expected gain" + f" over {view.alternative}" * (contest.against != "nobody" or words.turns_away)
    name = "Expected profit" if words.turns_away and approvals.gain_is_profit(view) else name
    spend = None if words.turns_away or contest.is_recent else worth.spend(proposed.position)
    cost = (words.amount(spend), f"The cost to {words.act} {words.n_rows(proposed.tally.listed)}") if spend else None
    scope = [shared.as_lately(view), f"from the next {words.n_rows(view.tally.total)}"]
    gain = f"About {words.rough_amount(contest.gain)}", name + view.per_period + ", after costs" * bool(cost)
    return stakes_of(view, cost, gain, contest.interval, scope, money.assumptions(view))


def what_is_passed_up(view: BinaryView) -> str:
    """Give the money behind advice not to use the model, unless the evidence for it is unsound."""
    decision = view.decision
    is_sound = all(doubt == "recent_decline" and decision.contest.is_recent for doubt in decision.doubts)
    return money.expectation(view) if view.worth and not decision.is_use and is_sound else ""


def next_steps(view: BinaryView) -> list[str]:
    if view.is_about_the_cut_off:
        return [shared.better_model(view), today.what_it_finds(view), how_to_confirm(view)]
    if not view.decision.is_use:
        if on_top := declined.on_top_of_today(view):
            return [shared.better_model(view), on_top, how_to_confirm(view)]
        return shared.next_steps_without(view)
    if view.words.turns_away:
        rule = shared.better_model(view) or the_list.score_rule(view.proposed)
        return [rule, declined.only_on_top(view), how_to_confirm(view)]
    rule = shared.better_model(view) or the_list.score_rule(view.proposed)
    if view.worth:
        return [rule, f"{NO_CAUSE} {how_to_confirm(view)}"]
    return [rule, f"{NO_CAUSE} {trial.cause_remedy(view)}", how_to_confirm(view)]
