"""Sentences on whether acting worked, and on whether it paid."""

from collections.abc import Callable
from typing import TypeVar

from ....text.numbers import capital, count, listing, percent, rough_count
from ..report_view import ReportView
from .analysis import ArmEffect
from .planning import more_rows, more_rows_for_money
from .telling import Telling, of_every

T = TypeVar("T")
_NOTABLE_LOSS = 0.05
HIDDEN = "Figures are left out where they could give single rows away."
ANSWERS = {"better": ("Yes", "passed"), "worse": ("No: it did harm", "problem"), "unclear": ("Can't tell yet", "note")}


def told(make: Callable[[Telling], T]) -> Callable[[ReportView], T]:
    """Let a section call, with its view, what is written for a Telling."""
    return lambda view: make(Telling.of(view))


def in_brief(effect: ArmEffect) -> tuple[str, str]:
    """The answer, and the kind of its badge."""
    return ("This file can't say", "warning") if effect.doubt else ANSWERS[effect.verdict]


def counts(say: Telling, effect: ArmEffect) -> str:
    if not say.shows_means(effect):
        return ""
    words, (ours, theirs) = say.words, say.means(effect)
    alike = " with like scores" if effect.strata and not effect.doubt else ""
    if not say.is_yes_no:
        return (
            f"The {words.all_rows} {say.treated(effect)} averaged {say.spell_mean(ours)} in {say.outcome}; "
            f"those we left alone{alike}, {say.spell_mean(theirs)}."
        )
    some, others, whole = of_every(ours, theirs, min(effect.rows, say.trial.control.whole.rows))
    did = " did" if words.did_not() == "did not" else ""
    return (
        f"Of every {whole} {words.all_rows} {say.treated(effect)}, {some} {words.happened(1 if some == '1' else 2)}; "
        f"of every {whole} we left alone{alike}, {others}{did}."
    )


def _brought(say: Telling, effect: ArmEffect) -> str:
    """Such as "brought about 84 extra buyers, plausibly 25 to 140"."""
    found = effect.found
    assert found.interval is not None
    amount, (low, high) = found.difference * found.weight, (edge * found.weight for edge in found.interval)
    if abs(amount) < (0.5 if say.is_yes_no else 0) or not amount:
        return f"made no difference, {say.span(low, high)}"
    verb = "brought" if amount > 0 and say.trial.sign > 0 else "led to"
    return f"{verb} about {say.extra(amount)}, {say.span(low, high)}"


def why_no_cause(say: Telling, effect: ArmEffect) -> str:
    """Complete "This file can't show whether it worked, because …"."""
    rows, differing = say.words.all_rows, say.trial.columns.differing[effect.place - 1]
    if effect.doubt == "not_random" and say.trial.unreached:
        return f"no lot decided who is in “{say.arm(say.trial.unreached[0])}”"
    if effect.doubt == "not_random" and differing:
        return f"the groups also differ in {say.columns(differing)}"
    if say.trial.has_only_results:
        return f"only the {rows} with a result have an outcome"
    return {
        "not_random": f"the {rows} to {say.words.act} were picked by their score, not at random",
        "outcomes_missing": "more outcomes are missing in one group than in the other",
        "split_differs": "the groups are not the sizes that were planned",
        "too_few": f"a group has too few {rows} to compare" if effect.found.units < 5 else "the amounts are all alike",
    }[effect.doubt or "too_few"]


def verdict(say: Telling, effect: ArmEffect) -> str:
    doing = say.doing(effect)
    if effect.doubt:
        return f"This file can't show whether {doing} worked, because {why_no_cause(say, effect)}."
    if effect.verdict == "unclear":
        which = "any of the treatments" if _is_all(say, effect) else doing
        if say.advice == "stop":  # "yet" would say to carry on
            return f"The trial shows no clear effect of {which}."
        return f"We can't tell yet whether {which} worked."
    result = f"{capital(doing)} {'worked' if effect.verdict == 'better' else 'did harm'}"
    return f"{result}: it {_brought(say, effect)}." if say.shows_difference(effect) else f"{result}."


def _is_all(say: Telling, effect: ArmEffect) -> bool:
    return say.has_several and effect is say.trial.leading


def answer(say: Telling) -> str:
    return verdict(say, say.trial.leading)


def luck(say: Telling, effect: ArmEffect) -> str:
    """What an unclear arm may have done."""
    if effect.verdict != "unclear" or not say.shows_difference(effect):
        return ""
    tried = len(say.trial.effects)
    seen = f"{capital(say.doing(effect))} seems to have {_brought(say, effect)}."
    is_one_of_many = effect.found.p_value < 0.05
    return f"{seen} With {tried} treatments tried, that could be luck." if is_one_of_many else seen


def what_would_settle_it(say: Telling, effect: ArmEffect) -> str:
    rows = say.words.all_rows
    if effect.doubt == "too_few":
        return f"Run it on more {rows}, with at least a few dozen in each group."
    if effect.doubt == "outcomes_missing":
        return "Find the missing outcomes. If no entry means that nothing happened, fill it in as a no or a 0."
    if effect.doubt == "split_differs":
        return f"Find out which {rows} were lost or moved, and count each in the group that it was drawn for."
    if say.trial.unreached:
        return "Put those in the group that they were drawn for, or in none if they were never in the draw."
    if effect.doubt:
        return f"To find out, draw lots for which {rows} to leave alone, and compare again."
    if further := more_rows_for_money(say.trial, effect, say.earnings(effect)):
        return f"About {count(further)} more {rows}, split in the same way, would probably settle whether it pays."
    if (plan := more_rows(say.trial, effect)) is None or not say.shows_difference(effect):
        return ""
    more = f"{count(plan.rows)} more {rows}, split in the same way,"
    if plan.is_as_seen:
        return f"If the gap is as large as it looks, about {more} would settle it four times in five."
    return f"About {more} would show a gap of {_for_each(say, plan.gap)} four times in five."


def _for_each(say: Telling, gap: float) -> str:
    return say.gap(gap) if say.is_yes_no else f"{say.gap(gap)} per {say.words.row}"


def _at_most(say: Telling) -> str:
    """The most that acting could be doing, where the gap is slight or points the wrong way. A trial may end here."""
    effect = say.trial.leading
    plan, interval = more_rows(say.trial, effect), effect.found.interval
    if plan is None or interval is None or not say.shows_difference(effect):
        return ""
    most = max(say.trial.sign * edge for edge in interval)
    is_promising = plan.is_as_seen and say.trial.sign * effect.found.difference > 0
    return "" if is_promising or most <= 0 else _for_each(say, most)


def left_out(say: Telling) -> str:
    """Equal losses still change whom the result is about."""
    share = sum(say.trial.lost) / max(sum(say.trial.assigned), 1)
    if share < _NOTABLE_LOSS or not say.trial.is_sound:
        return ""
    return f"It leaves out the {percent(share)} of {say.words.all_rows} whose outcome or score is not known."


def conditions(say: Telling) -> str:
    effect, rows = say.trial.leading, say.words.all_rows
    if effect.doubt:
        return "The gap between the groups must not be read as the effect of acting." * say.shows_means(effect)
    if effect.strata is None:
        return f"The result holds if the {rows} to leave alone were drawn at random."
    compared = rough_count(effect.found.rows[0]) if say.view.least_step > 1 else count(effect.found.rows[0])
    share = "all" if effect.found.rows[0] == effect.rows else f"{'about ' * (say.view.least_step > 1)}{compared} of"
    return (
        f"Acting went partly by the score, so only like scores were compared. That covers {share} the "
        f"{count(effect.rows)} {say.treated(effect)}, and holds only if nothing else decided who was left alone."
    )


def direction(say: Telling) -> str:
    more, less = ("More", "Fewer") if say.is_yes_no else ("More", "Less")
    what = f"{say.words.all_cases} count" if say.is_yes_no else f"in {say.outcome} counts"
    return f"{more if say.trial.sign > 0 else less} {what} as better."


def sizes(say: Telling) -> str:
    trial = say.trial
    treated = listing(f"{count(each.rows)} {say.treated(each)}" for each in trial.effects)
    alone = say.words.n_rows(trial.control.whole.rows)
    outside = f", and leaves out {count(trial.outside)} in no group" if trial.outside else ""
    return f"The trial sets {alone} that we left alone against {treated}{outside}."


def others(say: Telling) -> list[str]:
    """The other treatments, and whether the best is known to be so."""
    rest = [each for each in say.trial.effects if each is not say.trial.leading]
    clear = [verdict(say, each) for each in rest if each.verdict != "unclear" or each.doubt]
    unclear = [say.quoted(each) for each in rest if each.verdict == "unclear" and not each.doubt]
    is_news = unclear and say.trial.leading.verdict != "unclear"
    winners = sum(each.verdict == "better" for each in say.trial.effects)
    return [
        *clear[:3],
        f"We can't tell yet about {listing(unclear)}." if is_news else "",
        "Each was tested against leaving alone, not against the others." if winners > 1 else "",
    ]


def support(say: Telling) -> list[str]:
    """What follows the answer and the counts."""
    effect = say.trial.leading
    is_hidden = not effect.doubt and not say.shows_difference(effect)
    then = what_would_settle_it(say, effect) if effect.verdict == "unclear" and say.advice != "stop" else ""
    found = [luck(say, effect), *others(say), conditions(say), left_out(say), then, HIDDEN * is_hidden]
    return list(filter(None, found))


def tenth_answer(say: Telling) -> list[str]:
    """Answer "Does acting change the outcome?"."""
    effect = say.trial.leading
    start = f"{'Yes. ' * (effect.verdict == 'better')}{answer(say)}"
    then = counts(say, effect) if effect.verdict != "unclear" else what_would_settle_it(say, effect)
    return list(filter(None, [start, then, conditions(say) if effect.strata and not effect.doubt else ""]))


# Money


def paid(say: Telling) -> str:
    effect = say.trial.leading
    if (found := say.earnings(effect)) is None:
        return effort(say)
    doing, span = say.doing(effect), say.words.plausible_gain(*found.interval)
    result = f"{'gained' if found.gain >= 0 else 'lost'} about {say.words.rough_size(found.gain)}"
    after = "after the example costs" if say.view.screen.has_example_costs else "after costs"
    if found.verdict == "unclear":
        return f"We can't tell yet whether {doing} paid: {after} it {result}, {span}."
    return f"{capital(after)}, {doing} {result}, {span}."


def effort(say: Telling) -> str:
    """What can be said of the money without any costs."""
    effect, words = say.trial.leading, say.words
    if effect.verdict == "worse":
        return "It would lose money even if it cost nothing."
    if effect.verdict != "better":
        return "Until acting is shown to work, no gain can be counted on."
    if not say.shows_difference(effect):
        return HIDDEN
    gap = abs(effect.found.difference)
    if not say.is_yes_no:
        return f"It pays if acting on one {words.row} costs less than {say.gap(gap)} in {say.outcome} is worth."
    one = f"{'one extra' if say.trial.sign > 0 else 'one fewer'} {words.case}"
    return f"For {one}, we had to {words.act} about {rough_count(1 / gap)} {words.all_rows}."


def assumptions(say: Telling) -> str:
    costs, words, unit = say.costs, say.words, say.unit
    if costs is None:
        instead = "In place of the payoff table, give" if say.view.options.get("payoff") else "Give"
        return f"{instead} the cost of one action and the worth of {unit}, and this becomes money."
    given = costs.case_value
    value = f"its own {words.names.quoted(given)}" if isinstance(given, str) else words.price(given)
    one, worth = f"one {words.row}{' in any group' * say.has_several}", "is worth" if say.trial.sign > 0 else "costs us"
    parts = [f"It costs {words.price(costs.action_cost)} to {words.act} {one}, and {unit} {worth} {value}."]
    if costs.incentive and say.is_yes_no:
        parts.append(f"Each that ends as we want takes an incentive of {words.price(costs.incentive)}.")
    return " ".join(parts + [f"The fixed cost is {words.price(costs.fixed_cost)}."] * bool(costs.fixed_cost))


def break_even(say: Telling) -> str:
    effect, costs = say.trial.leading, say.costs
    if costs is None or (found := say.earnings(effect)) is None or effect.verdict != "better":
        return ""
    most = costs.action_cost + found.gain / effect.found.weight
    if most <= 0:
        return "It would not pay even if acting were free."
    return f"It breaks even if it costs about {say.words.rough_size(most)} to {say.words.act} one {say.words.row}."


def anyway(say: Telling) -> str:
    effect = say.trial.leading
    if not (say.is_yes_no and effect.verdict == "better" and say.trial.sign > 0 and say.shows_means(effect)):
        return ""
    share = percent(effect.found.control_mean / effect.found.treated_mean)
    cases = say.words.all_cases
    return f"About {share} of the {cases} {say.treated(effect)} would have been {cases} anyway."


# The decision


def closing(say: Telling) -> str:
    effect, doing = say.trial.leading, say.doing(say.trial.leading)
    if say.advice == "no_claim":
        return "Claim no effect from this file."
    if say.advice == "stop" and effect.verdict == "worse":
        return f"Stop {doing}{'' if say.has_several else ' in this way'}: it did harm."
    if say.advice == "stop":
        return f"Don't repeat this as it was run: {doing} cost more than it brought."
    if say.advice == "carry_on" and say.costs:
        return f"Carry on: {doing} works, and it pays."
    if say.advice == "carry_on":
        return f"{capital(doing)} works, so carry on if it is worth its cost."
    if effect.verdict == "better":
        return f"{capital(doing)} works, but keep the trial going to see whether it pays."
    if most := _at_most(say):
        return f"Keep the trial going only if a gain of {most}, the most that is plausible, would be worth having."
    return "Keep the trial going before deciding."


def next_steps(say: Telling) -> list[str]:
    effect, rows = say.trial.leading, say.words.all_rows
    harmful = [say.quoted(each) for each in say.trial.effects if each.verdict == "worse" and each is not effect]
    settle = what_would_settle_it(say, effect)
    steps = {
        "no_claim": [answer(say), settle],
        "stop": ["Change what is done, or to whom, and try that in a new trial."],
        "keep_testing": [settle, "Fix its size now. Stopping when it looks good invites luck."],
        "carry_on": [f"Go on leaving a few {rows} alone at random, to see that it still works."],
    }
    money = paid(say) if say.earnings(effect) or effect.verdict == "better" else ""
    return [money, f"Stop {listing(harmful)}." * bool(harmful), *steps[say.advice]]


def basis(say: Telling) -> list[tuple[str, str]]:
    """What a trial's figures rest on."""
    trial, case = say.trial, f" is “{say.view.predictions.positive}”" * say.is_yes_no
    groups = f"{listing(map(say.quoted, trial.effects), 6)} against “{say.arm(trial.arms.names[0])}”"
    return [
        ("Outcome", f"{say.outcome}{case}. {direction(say)}"),
        ("Groups", f"{groups}, from {say.columns([trial.arms.column])}"),
        ("Assumptions", assumptions(say) if say.costs else "No costs were entered."),
    ]
