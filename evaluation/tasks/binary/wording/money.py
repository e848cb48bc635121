"""Sentences about what a list is worth. Amounts come only from the user's own inputs."""

import math
from dataclasses import dataclass, replace

from ....options.values import measured_share, multiples
from ....stats.decision import Against
from ....stats.value import Amount, Costs, Payoff
from ....text import numbers, verbs
from ....text.numbers import capital, count, percent
from ...base.advice import as_lately
from ...base.report_view import ReportView
from ...base.wording import incentives
from ..analysis.worth import Worth, amount_column
from ..view import BinaryView
from . import approvals
from .approvals import if_turned_away
from .the_list import next_step

_HEADINGS = {"random": "A random list", "everybody": "Everybody", "nobody": "Nobody"}
NO_COSTS = "We cannot put a figure on it until costs are entered."


def _worth(view: BinaryView) -> Worth:
    assert view.worth is not None
    return view.worth


def within_the_limit(view: BinaryView) -> str:
    """Qualify "list" or "gain", wherever a longer list would do better than the best one allowed."""
    return " within your limit" if _worth(view).curve.is_held_back else ""


@if_turned_away(approvals.peak)
def peak(view: BinaryView) -> str:
    curve = _worth(view).curve
    if not curve.best:
        return f"No list{within_the_limit(view)} gains more than {view.name_of('nobody')}"
    if curve.is_held_back:
        return f"Within your limit, the best list is {view.best.the_list}"
    return f"The gain peaks with {view.best.the_list}"


def best_name(view: BinaryView) -> str:
    """Name the mark on the slider."""
    return "Best allowed" if _worth(view).curve.is_held_back else "Best gain"


def expectation(view: BinaryView) -> str:
    """Give the decision's own gain, with its range."""
    worth, contest, words = _worth(view), view.decision.contest, view.words
    if not worth.curve.best and contest.against == "nobody" and not view.is_fixed:
        return f"{capital(view.evidence)}, {view.name_of('nobody')} does best{within_the_limit(view)}."
    if contest.gain is None or contest.interval is None or not view.shows_gain:
        return ""
    if view.decision.is_use and contest.interval.low >= 0:  # an approval may stand on a range that is wider
        over = "" if contest.against == "nobody" and not words.turns_away else f" more than {view.alternative}"
        gain = numbers.spelled_range(contest.interval, words.rough_amount)
        if words.turns_away:
            over = " in profit" if approvals.gain_is_profit(view) else over
            return f"{_next_time(view)}, the recommended cut-off should make {gain}{over}."
        return f"{_next_time(view)}, the recommended list should gain {gain}{over}."
    which = view.choice
    if view.is_fixed:
        which = f"approved {which}"
    elif view.card.has_scores and not contest.is_recent:
        which = f"best {which}{within_the_limit(view)}"
    low, high = map(words.rough_size, contest.interval)
    if contest.interval.high < 0 and contest.against == "nobody" and not words.turns_away:
        return f"{_next_time(view)}, the {which} would lose {numbers.between(high, low)}."
    if contest.interval.excludes(0):
        gap = f"{numbers.between(low, high)} more" if contest.gain > 0 else f"{numbers.between(high, low)} less"
    else:
        gap = f"anything from {low} less to {high} more"
    return f"{_next_time(view)}, the {which} would gain {gap} than {view.alternative}."


def own_share(view: BinaryView) -> str:
    """Say so when part of the gain over today's rule needs no model."""
    first, blind = view.exact.alternatives[0], view.exact.alternatives[-1]
    if not view.decision.is_use or view.decision.contest.is_recent or not view.shows_gain or blind.gain <= first.gain:
        return ""
    free = view.words.rough_amount(blind.gain - first.gain)
    return f"About {free} of that needs no model: {view.name_of(blind.against)} would bring it too."


def _next_time(view: BinaryView) -> str:
    """A gain means little without the number of rows that it comes from."""
    rows = f"from the next {view.words.n_rows(view.tally.total)}"
    return capital(", ".join(filter(None, [as_lately(view), rows])))


def hindsight(view: BinaryView) -> str:
    curve = _worth(view).curve
    if curve.best in (0, view.counts.levels) or not view.card.has_scores or view.is_fixed:
        return ""
    return (
        f"The best {view.choice} was chosen with hindsight, which flatters its gain {view.evidence}. "
        "The gain to expect next time allows for that."
    )


def gain_or_loss(view: BinaryView, amount: float, rough: bool = False) -> str:
    figure = f"about {view.words.rough_amount(abs(amount))}" if rough else view.words.amount(abs(amount))
    return f"a {'loss' if amount < 0 else 'gain'} of {figure}" if amount else "no gain"


@if_turned_away(approvals.this_list)
def this_list(view: BinaryView) -> str:
    return what_the_list_makes(view, view.evidence, view.per_volume)


def what_the_list_makes(view: BinaryView, evidence: str, per_volume: str) -> str:
    worth, words = _worth(view), view.words
    if not view.position:
        return f"{capital(view.name_of('nobody'))} costs nothing and gains nothing."
    gain, spend = worth.curve.gain(view.position), worth.spend(view.position)
    if spend is None:
        makes = f"{gain_or_loss(view, gain)}{per_volume}"
        return f"{capital(evidence)}, the list makes {makes} over {words.acting_on('nobody')}."
    sums = f"costs {words.amount(spend)} and brings in {words.amount(gain + spend)}"
    sums += " after incentives" if isinstance(worth.money, Costs) and worth.money.incentive else ""
    return f"{capital(evidence)}, the list {sums}: {gain_or_loss(view, gain)}{per_volume}."


def heading_of(view: BinaryView, against: Against) -> str:
    """Name a way of working without this list, in a table or on a chart."""
    if against != "today" and not view.words.turns_away:
        return _HEADINGS[against]
    return capital(f"{view.words.approving} as many at random" if against == "random" else view.name_of(against))


def gains_without(view: BinaryView) -> dict[Against, float]:
    """What each of those ways gains. They come in the order of a table."""
    curve, gains = _worth(view).curve, dict[Against, float]()
    if view.rule and (rule_worth := view.analysis.worth(view.rule.card)):
        gains["today"] = rule_worth.curve.gain(view.rule.position)
    gains["random"], everybody = curve.random_gain(view.cells.listed), curve.gain(view.counts.levels)
    if view.words.turns_away:
        return gains | {"nobody": 0.0, "everybody": everybody}
    return gains | {"everybody": everybody, "nobody": 0.0}


def other_gains(view: BinaryView) -> dict[str, float]:
    """The same, by their headings."""
    return {heading_of(view, against): gain for against, gain in gains_without(view).items()}


def return_on_cost(view: BinaryView) -> float | None:
    worth = _worth(view)
    spend = worth.spend(view.position)
    return worth.curve.gain(view.position) / spend if spend else None


def _spelled(view: ReportView, amount: Amount) -> str:
    if not isinstance(amount, str):
        return view.words.price(amount)
    is_gone = not any(view.predictions.table.get(name) for name, _ in multiples(amount))  # from a file of new scores
    column, factor = multiples(amount)[-1] if is_gone else amount_column(view.predictions.table, amount, "payoff")
    part = "" if abs(factor) == 1 else f"{numbers.typed(abs(factor) * 100)}% of "
    return f"{'minus ' * (factor < 0)}{part}its {view.words.names.quoted(column)} amount"


@if_turned_away(approvals.assumptions)
def assumptions(view: BinaryView) -> str:
    return assumed(view, _worth(view).money)


def assumed(view: ReportView, money: Costs | Payoff) -> str:
    words = view.words
    fixed = f" There is a fixed cost of {words.price(money.fixed_cost)}." if money.fixed_cost else ""
    if isinstance(money, Payoff):
        cells = {
            "a find": money.tp,
            "a false alarm": money.fp,
            "a miss": money.fn,
            "a row rightly left alone": money.tn,
        }
        valued = [f"{name} as {_spelled(view, amount)}" for name, amount in cells.items() if amount]
        return f"This counts {numbers.listing(valued) or 'every row as 0'}.{fixed}"
    cost = f"This assumes it costs {words.price(money.action_cost)} to {words.act} one {words.row}"
    kept = " kept" * words.case.endswith(("leaver", "churner"))  # one who does leave is worth nothing
    worth = f"each {words.case}{kept} is worth {_spelled(view, money.case_value)}"
    rest = f"{fixed} {incentives(words, money)}".rstrip()
    if money.share_range:
        return f"{cost}, and {worth}.{rest} {measured(view)}"
    whose = "The example's" if view.screen.has_example_costs else "Your own"
    share = "all" if money.changed_share == 1 else percent(money.changed_share)
    guess = f"{whose} guess is that {_makes_the_difference(view)} {share} of the {words.all_cases} found"
    return f"{cost}, and {worth}. {guess}.{rest}"


def _makes_the_difference(view: ReportView) -> str:
    return f"{verbs.doing(view.words.act)} makes the difference for"


def measured(view: ReportView) -> str:
    """Give what an earlier trial found, if the settings hold that."""
    if not (found := measured_share(view.options.get("measured_share") or [], "measured_share")):
        return ""
    share, low, high = found
    if high < 0:
        harm = numbers.plausibly(percent(-high), percent(-low))
        return f"In a trial, acting on the list made {percent(-share)} of outcomes worse, {harm}."
    if share <= 0:
        return f"In a trial, acting on the list showed no gain: it changed at most {percent(high)} of outcomes."
    plausibly = numbers.plausibly(percent(low), percent(high))
    return f"In a trial, acting changed {percent(share)} of outcomes on the list, {plausibly}."


@if_turned_away(approvals.break_even)
def break_even(view: BinaryView) -> str:
    worth, words = _worth(view), view.words
    money, gain, spend = worth.money, worth.curve.gain(view.position), worth.spend(view.position)
    if not view.position:
        return ""
    slack = gain / view.cells.listed
    if not isinstance(money, Costs) or spend is None:
        change = f"about {words.rough_amount(abs(slack))} {'more' if gain > 0 else 'less'}"
        return f"The list {'stops' if gain > 0 else 'starts'} paying if each action costs {change}."
    income, cost = gain + spend, money.action_cost + slack
    needed = spend / income * money.changed_share if income > 0 else math.inf
    if worth.curve.cases.slope is not None:
        slope = float(worth.curve.slopes(view.position))
        needed = max(money.changed_share - gain / slope, 0.0) if slope > 0 else math.inf
    if needed > 1:
        return f"The list would not pay even if {verbs.doing(words.act)} changed every outcome."
    by_cost = f"at a cost of about {words.rough_amount(cost)} per {words.row}" if cost > 0 else ""
    share = f"{'only' if gain > 0 else 'over'} {percent(needed)} of {words.all_cases}"
    by_share = f"if {_makes_the_difference(view)} {share}" if needed else ""
    return f"The list {'stops' if gain > 0 else 'starts'} paying {', or '.join(filter(None, [by_share, by_cost]))}."


@if_turned_away(approvals.needed_worth)
def needed_worth(view: BinaryView) -> str:
    """A break-even that needs no money: the number of actions behind each find."""
    if not view.cells.found:
        return f"A list that finds no {view.words.all_cases} cannot pay."
    words, actions = view.words, numbers.estimate(view.cells.listed / view.cells.found)
    times = "" if actions == "1" else f"{actions} times "
    return f"To pay, one {words.case} found must be worth at least {times}what it costs to {words.act} one {words.row}."


def the_next_rows(view: BinaryView) -> str:
    step, curve = next_step(view), _worth(view).curve
    if not step:
        return ""
    added = curve.added_within(view.cells.listed + step) - curve.fixed_cost - curve.gain(view.position)
    return f"In money, that is {gain_or_loss(view, added, rough=True)}."


@if_turned_away(approvals.nearly_as_good)
def nearly_as_good(view: BinaryView) -> str:
    curve = _worth(view).curve
    if not curve.best or not view.card.has_scores:
        return ""
    shortest, longest = (view.at(position).tally.listed for position in curve.nearly_best)
    lists = f"any list of {count(shortest)} to {view.words.n_rows(longest)}"
    if shortest == longest:
        lists = f"no neighbouring list{within_the_limit(view)}"
    return f"{capital(view.evidence)}, {lists} comes within 5% of the {best_name(view).lower()}."


@if_turned_away(approvals.cost_leeway)
def cost_leeway(view: BinaryView) -> str:
    worth, words = _worth(view), view.words
    if not view.decision.is_use or not view.card.has_scores or view.is_fixed:
        return ""
    curve, limits, room = worth.curve, view.analysis.settings.limits, math.inf
    if limits.budget is not None:
        # A lower cost lets longer lists into the budget, and a higher one pushes this list out.
        curve = replace(curve, longest=replace(limits, budget=None).longest_list(None))
        if curve.best != worth.curve.best:
            return "The budget sets the length of the list, so another cost for one action means another list."
        room = (limits.budget - (worth.spend(curve.best) or 0)) / view.suggested.cells.listed
    fall, rise = curve.cost_leeway[0], min(curve.cost_leeway[1], room)
    if isinstance(worth.money, Costs):
        low, high = worth.money.action_cost + fall, worth.money.action_cost + rise
        span = f"between {words.rough_amount(low)} and" if low > 0 else "up to"
        return f"The advice holds, to within 5%, while one action costs {span} {words.rough_amount(high)}."
    less = f"{words.rough_amount(-fall)} less to " if math.isfinite(fall) else "anything up to "
    return f"The advice holds, to within 5%, if each action costs {less}{words.rough_amount(rise)} more."


def double_counting(money: Costs | Payoff | None) -> bool:
    def sign(amount: Amount) -> float:
        return multiples(amount)[-1][1] if isinstance(amount, str) else amount

    return isinstance(money, Payoff) and (sign(money.tp) > 0 > sign(money.fn) or sign(money.tn) > 0 > sign(money.fp))


@dataclass(frozen=True)
class Workload:
    name: str
    view: BinaryView
    is_middle: bool


def workloads(view: BinaryView, around: BinaryView | None = None) -> list[Workload]:
    """A list, by default the suggested one, between one half as long and one twice as long."""
    middle = around or view.suggested
    if not middle.position:
        middle = view.at(view.counts.position_nearest(view.counts.cases.total))
    counts = view.counts
    name = f"This {view.choice}" if middle is around else "Middle"
    if middle.position == view.suggested.position:
        name = "Starting point"
        if view.worth:
            name = "Best allowed" if view.worth.curve.is_held_back else f"Best {view.evidence}"
            name = "Recommended" if view.decision.is_use and view.proposed.position == middle.position else name
    others = {"Lighter": 0.5, "Heavier": 2} if middle.position < counts.levels else {"Lightest": 0.25, "Lighter": 0.5}
    if view.words.turns_away and middle.cells.listed and middle.cells.unlisted:
        step = min(counts.total / 10, middle.cells.listed / 2, middle.cells.unlisted / 2) / middle.cells.listed
        others = {"Looser": 1 - step, "Stricter": 1 + step}
    names = {counts.position_nearest(middle.cells.listed * factor): other for other, factor in others.items()}
    is_approved = view.is_fixed and middle.position == view.suggested.position
    names[middle.position] = "Approved" if is_approved else name
    return [Workload(names[position], view.at(position), position == middle.position) for position in sorted(names)]
