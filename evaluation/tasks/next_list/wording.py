"""The next list in words. Nothing is known without outcomes, so what is expected rests on a stated condition."""

import math

from ...stats.score_bands import NOTABLE_PSI
from ...text import numbers
from ...text.numbers import capital, count, listing, percent, plausibly, rough_count
from ..base.approved import rule_in_words
from ..binary.analysis.expected_worth import amounts_in
from ..binary.wording import money
from . import trial
from .view import NextListView

IF_IT_HOLDS = "If the model still holds"
_SEVERAL_PERIODS = 1.5  # times the usual volume
_FEW_ROWS = 50


def _of_all(view: NextListView, rows: int) -> str:
    words, part = view.words, view.predictions.part
    whole = f"the {words.n_rows(view.row_count)}" + f" waiting from {part}" * bool(part)
    if rows == view.row_count:
        return whole if rows == 1 else f"all {whole.removeprefix('the ')}"
    return f"{count(rows) if rows else 'none'} of {whole}"


def the_action(view: NextListView) -> str:
    """As in "call 316 of the 1,200 customers"."""
    if view.is_for_people:
        return f"send {_of_all(view, view.listed)} to a person"
    return f"{view.words.act} {_of_all(view, view.acted_on)}"


def instruction(view: NextListView) -> str:
    rest, also = view.row_count - view.listed, ""
    if view.held_back:
        also = f", and hold back another {count(view.held_back)} to compare with"
    elif rest and view.listed and (view.is_for_people or view.words.turns_away):
        verb = "let the model decide" if view.is_for_people else view.words.approve
        also = f", and {verb} the other {count(rest)}"
    return f"{capital(the_action(view))}{also}."


def objection(view: NextListView) -> str:
    """Why not to act on the list, as a clause."""
    if view.approval.advice != "use":
        return (
            "the model has lately got worse"
            if "recent_decline" in view.approval.reasons
            else "the model was not approved"
        )
    if view.measured_share and view.measured_share[2] < 0:
        return "in a trial, acting did harm"
    return "it should lose money" if view.gain and view.gain.value < 0 else ""


def headline(view: NextListView) -> str:
    if why := objection(view):
        return f"Don't act on this list{' yet' * (view.approval.advice != 'reject')}: {why}."
    if view.has_moved and not view.listed:
        return f"{capital(_moved(view))}, and the list is empty: find out why."
    if view.has_moved:
        return f"Wait: {_moved(view)}, so find out why before you {the_action(view)}."
    return instruction(view)


def badge(view: NextListView) -> tuple[str, str]:
    """The list's standing in a word or two, and the badge's kind."""
    if objection(view):
        return ("Not approved" if view.approval.advice != "use" else "Not advised"), "worse"
    if view.has_moved:
        return "Check first", "warning"
    return ("Your own cut-off", "note") if view.plan.cut_off else ("Approved rule", "better")


def cases(view: NextListView) -> str:
    if view.is_for_people:
        price = view.options.get("review_cost")
        return f"Those checks cost {view.words.amount(price * view.listed)}." if price and view.listed else ""
    if not view.listed:
        return ""
    if view.cases is None:
        why = (
            "was too small to"
            if view.approval.bands is None
            else "does not describe the model as it is now, so it cannot"
        )
        return f"The file that it was judged on {why} say what to expect."
    holds = "the two groups together have" if view.held_back else "the list has"
    about = view.words.about_cases(max(view.cases.value, 0.01))
    return f"{IF_IT_HOLDS}, {holds} {about}, {plausibly(*map(rough_count, view.cases.range))}."


def gain(view: NextListView) -> str:
    if view.gain is None:
        is_unknown = view.plan.money and view.cases
        return "No gain is given, as the approved totals do not hold the amounts that it needs." if is_unknown else ""
    amount, (value, (low, high)) = view.words.rough_amount, view.gain
    acting = f"Acting on the {count(view.acted_on)}" if view.held_back else "It"
    if value < 0:
        at_best = f"plausibly {amount(-high)} to {amount(-low)}" if high < 0 else f"and at best gain {amount(high)}"
        return f"{acting} should then lose about {amount(-value)}, {at_best}."
    spread = view.words.plausible_gain(low, high)
    costs = "the example costs" if view.screen.has_example_costs else "costs"
    return f"{acting} should then gain about {amount(value)} after {costs}, {spread}."


def shows_gain(view: NextListView) -> bool:
    """A gain that rests on scores which have moved would tempt a team to go ahead. A loss would not."""
    return view.gain is not None and (view.gain.value < 0 or not view.has_moved)


def expectation(view: NextListView) -> str:
    would = f"The rule would {the_action(view)}." if objection(view) else ""
    if view.gain and not shows_gain(view):
        withheld = "The approved results may not hold for such scores, so no gain is given."
        return " ".join(filter(None, [would or share_listed(view), withheld]))
    return " ".join(filter(None, [would, cases(view), gain(view)])) or the_rule(view)


def assumptions(view: NextListView) -> str:
    if not shows_gain(view) or view.plan.money is None:
        return ""
    as_before = " The amounts are taken to be like those in the approved file." * bool(amounts_in(view.plan.money))
    return f"The gain is over acting on nobody. {money.assumed(view, view.plan.money)}{as_before}"


def against_random(view: NextListView) -> str:
    cases = view.words.about_cases(view.by_chance or 0)
    return f"A random list of the same length would hold {cases}." if view.by_chance else ""


def rule_period(view: NextListView) -> str:
    return view.words.period if view.options.get("volume") or view.predictions.timeline else ""


def the_rule(view: NextListView) -> str:
    rule = rule_in_words(view.plan.rule, view.approval.order, view.words, rule_period(view))
    own = " This list ends at your own cut-off instead." if view.plan.cut_off else ""
    return f"The rule is {rule}.{own}"


def approval(view: NextListView) -> str:
    approved = view.approval
    if approved.advice != "use" and "recent_decline" in approved.reasons:
        return "The latest outcomes show that the model has got worse."
    if approved.advice != "use":
        return f"When it was judged, the advice was not to use the model{' yet' * (approved.advice == 'hold')}."
    if not approved.is_advised:
        return "The advice was to use the model, but with another list."
    return f"The advice was to use the model, on results for {view.words.n_rows(approved.rows)}."


def was_it_approved(view: NextListView) -> str:
    in_brief = "No." if view.approval.advice != "use" else "Yes." if view.approval.is_advised else "Not with this rule."
    return f"{in_brief} {approval(view)}"


def _limit(view: NextListView) -> str:
    plan, words = view.plan, view.words
    capacity, budget = plan.limits.capacity, plan.limits.budget
    is_capacity = budget is None or (capacity is not None and capacity * plan.periods <= plan.longest)
    name = f"capacity of {count(capacity or 0)}" if is_capacity else f"budget of {words.amount(budget or 0)}"
    each = f" a {words.period}" if words.period else ""
    return f"the {name}{each}" + f", over {round(plan.periods, 1):g} {words.period.removesuffix('s')}s" * (
        plan.periods > 1
    )


def does_it_fit(view: NextListView) -> str:
    in_brief = "Not all of it. " if view.plan.over_the_limit else "Yes. " if math.isfinite(view.plan.longest) else ""
    return in_brief + fit(view)


def fit(view: NextListView) -> str:
    plan, words = view.plan, view.words
    said = []
    if plan.over_the_limit:
        reach, left = count(plan.counts.rows_listed(plan.asked)), count(plan.over_the_limit)
        said += [
            f"The rule picks {reach}, which is over {_limit(view)}.",
            f"The {left} least likely are left off.",
        ]
    elif math.isfinite(plan.longest):
        said += [f"The list is within {_limit(view)}."]
    else:
        spend = view.costs and view.acted_on * view.costs.action_cost + view.costs.fixed_cost * plan.periods
        said += [
            "No capacity or budget was given.",
            f"The list costs {words.amount(spend)}." if spend and view.listed else "",
        ]
    if plan.too_unlikely:
        said += [f"There is room for {count(plan.too_unlikely)} more, but they score too low to pay for the action."]
    if plan.tied:
        said += [f"The next {words.n_rows(plan.tied)} share one score, and there is no room for all of them."]
    volume, is_limited = view.options.get("volume"), plan.over_the_limit or plan.rule.kind == "length"
    if is_limited and volume and words.period and view.row_count > _SEVERAL_PERIODS * volume * plan.periods:
        times = numbers.estimate(view.row_count / volume)
        said += [f"This is {times} times the usual rows for one {words.period}. If it covers longer, add the dates."]
    return " ".join(filter(None, said))


def _moved(view: NextListView) -> str:
    assert view.drift is not None
    if view.is_for_people:
        return "the mix of predicted classes has changed"
    if view.drift.has_risen is None:
        return "the scores have changed shape"
    if view.approval.order.labels_only:
        return f"the model picks {'more' if view.drift.has_risen else 'fewer'} than it did"
    is_high = view.drift.has_risen != view.approval.order.lower_is_likelier
    return f"the scores are unusually {'high' if is_high else 'low'}"


def have_they_moved(view: NextListView) -> str:
    """A headline, which is true of any file."""
    what = "predicted classes" if view.is_for_people else "scores"
    if view.drift is None:
        return f"The approved file was too small to compare the {what} with."
    if view.has_moved:
        return f"{capital(_moved(view))}, and luck does not explain the change since the approval."
    if _cannot_tell(view):
        return f"There are too few {view.words.all_rows} to tell whether the {what} have moved."
    return f"The {what} are spread much as they were when approved."


def moved_in_brief(view: NextListView) -> str:
    if view.has_moved:
        return "Yes."
    return "There are too few rows to tell." if _cannot_tell(view) else "No sign of it."


def _cannot_tell(view: NextListView) -> bool:
    return view.drift is None or view.drift.psi >= NOTABLE_PSI or view.row_count < _FEW_ROWS


def share_listed(view: NextListView) -> str:
    """How the rule's share of the rows compares with the approved one, where the scores alone set it."""
    plan = view.plan
    if plan.cut_off or plan.rule.kind != "score" or plan.approved_share is None:
        return ""
    now = plan.counts.rows_listed(plan.asked) / view.row_count
    return (
        f"The rule picks {percent(now)} of the {view.words.all_rows}, and picked {percent(plan.approved_share)} then."
    )


def what_moving_means(view: NextListView) -> str:
    if view.has_moved:
        return f"Either the {view.words.all_rows} have changed, or the data that feeds the model has. Find out which."
    return "Only the outcomes can show that the model still works."


def holding_back(view: NextListView) -> str:
    if not view.held_back:
        return "" if view.measured_share or objection(view) or view.has_moved else trial.advice(view)
    cluster = view.predictions.roles.cluster
    together = (
        f" Rows with the same {view.words.names.quoted(cluster)} stay together."
        if cluster and view.model.judged.unit_count < view.row_count
        else ""
    )
    drawn = (
        f"A random {count(view.held_back)} of the {count(view.listed)} on the list are held back, as a control group."
    )
    return f"{drawn}{together} {trial.advice(view)}".strip()


def closing(view: NextListView) -> str:
    if objection(view):
        return "Settle whether to use the model before anyone acts on this list."
    if view.has_moved:
        return "Have the scores checked before anyone acts on this list."
    if view.held_back:
        return "Work through the whole list, and leave the control group alone."
    return (
        "Work the list from the top, and record what happens."
        if view.listed
        else "There is nothing to act on this time."
    )


def next_steps(view: NextListView) -> list[str]:
    then = "Once the outcomes are in, add them and load the file with the same settings, to see if the model held."
    if view.held_back:
        then = "Keep the record of both groups. Join the outcomes to it, and it shows whether acting worked."
    return [holding_back(view), then]


def left_out(view: NextListView) -> str:
    return listing((f"{count(each.row_count)} because {each.reason}" for each in view.model.left_out), 10)
