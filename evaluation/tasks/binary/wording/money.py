"""Sentences about what a list is worth. Amounts come only from the user's own inputs."""

import math
from dataclasses import dataclass, replace

from ....stats.trial import rows_per_group
from ....stats.value import Amount, Costs, Payoff
from ....text import numbers
from ....text.numbers import capital, count, percent
from ..analysis.worth import Worth
from ..view import BinaryView
from .the_list import next_step

NO_COSTS = "We cannot put a figure on it until costs are entered."


def _worth(view: BinaryView) -> Worth:
    assert view.worth is not None
    return view.worth


def within_the_limit(view: BinaryView) -> str:
    """Qualify "list" or "gain", wherever a longer list would do better than the best one allowed."""
    return " within your limit" if _worth(view).curve.is_held_back else ""


def peak(view: BinaryView) -> str:
    curve = _worth(view).curve
    if not curve.best:
        return f"No list{within_the_limit(view)} gains more than acting on nobody"
    if curve.is_held_back:
        return f"Within your limit, the best list is {view.suggested.the_list}"
    return f"The gain peaks with {view.suggested.the_list}"


def best_name(view: BinaryView) -> str:
    """Name the mark on the slider."""
    return "Best allowed" if _worth(view).curve.is_held_back else "Best gain"


def no_model_name(view: BinaryView) -> str:
    """The best that can be done without the model."""
    curve = _worth(view).curve
    if not curve.baseline_gain:
        return "acting on nobody"
    return "acting on everybody" if curve.baseline_length == view.counts.total else "a random list"


def recommendation(view: BinaryView) -> str:
    worth, best = _worth(view), view.suggested
    curve, cross_fit = worth.curve, worth.cross_fit
    if cross_fit.verdict == "better":
        gain = f"a gain of about {view.words.rough_amount(cross_fit.estimate)}{view.per_period}"
        return f"Use the model: {view.words.act} {best.the_list_of_all}, for {gain}."
    if not curve.last_allowed:
        return "No list fits within your limits."
    if not curve.best:
        return f"Don't use this model yet: at these costs, no list{within_the_limit(view)} pays."
    if curve.gain(curve.best) <= curve.baseline_gain or cross_fit.estimate <= curve.baseline_gain:
        return f"Don't use this model yet: at these costs, {no_model_name(view)} does at least as well."
    return f"Don't use this model yet: its gain over {no_model_name(view)} could be luck."


def expectation(view: BinaryView) -> str:
    """The cross-fitted figure, and why it differs from the best one in the file."""
    worth = _worth(view)
    if not worth.curve.best:
        return f"{capital(view.evidence)}, acting on nobody does best{within_the_limit(view)}."
    if worth.curve.best != view.suggested.position:
        return ""  # with labels only, the best list may not be the model's
    if worth.cross_fit.estimate <= 0:
        return f"The best list{within_the_limit(view)} gains {view.evidence}, but only with hindsight."
    expected = _gain_or_loss(view, worth.cross_fit.estimate, rough=True)
    plausibly = numbers.plausibly(*map(view.words.rough_amount, worth.cross_fit.range))
    return f"{_next_time(view)}, expect {expected} from the best list{within_the_limit(view)}, {plausibly}."


def _next_time(view: BinaryView) -> str:
    """A gain means little without the number of rows that it comes from."""
    return f"From the next {view.words.n_rows(view.tally.total)}"


def after_the_recommendation(view: BinaryView) -> str:
    """The expectation, without repeating a figure that the recommendation has just given."""
    if _worth(view).cross_fit.verdict != "better":
        return expectation(view)
    gain = numbers.spelled_range(_worth(view).cross_fit.range, view.words.rough_amount)
    return f"{_next_time(view)}, the recommended list should gain {gain}."


def hindsight(view: BinaryView) -> str:
    curve = _worth(view).curve
    if curve.best in (0, view.counts.levels) or not view.card.has_scores:
        return ""
    return (
        f"The best list was chosen with hindsight, which flatters its gain {view.evidence}. "
        "The gain to expect next time allows for that."
    )


def _gain_or_loss(view: BinaryView, amount: float, rough: bool = False) -> str:
    figure = f"about {view.words.rough_amount(abs(amount))}" if rough else view.words.amount(abs(amount))
    return f"a {'loss' if amount < 0 else 'gain'} of {figure}" if amount else "no gain"


def this_list(view: BinaryView) -> str:
    worth, words = _worth(view), view.words
    if not view.position:
        return "Acting on nobody costs nothing and gains nothing."
    gain, spend = worth.curve.gain(view.position), worth.spend(view.position)
    if spend is None:
        makes = f"{_gain_or_loss(view, gain)}{view.per_volume}"
        return f"{capital(view.evidence)}, the list makes {makes} over acting on nobody."
    sums = f"costs {words.amount(spend)} and brings in {words.amount(gain + spend)}"
    return f"{capital(view.evidence)}, the list {sums}: {_gain_or_loss(view, gain)}{view.per_volume}."


def gains_side_by_side(view: BinaryView) -> list[float]:
    """The list's gain, a random list's, and that of today's rule if there is one."""
    curve = _worth(view).curve
    gains = [curve.gain(view.position), curve.random_gain(view.cells.listed)]
    if view.rule and (rule_worth := view.analysis.worth(view.rule.card)):
        gains.append(rule_worth.curve.gain(view.rule.position))
    return gains


def return_on_cost(view: BinaryView) -> float | None:
    worth = _worth(view)
    spend = worth.spend(view.position)
    return worth.curve.gain(view.position) / spend if spend else None


def _spelled(view: BinaryView, amount: Amount) -> str:
    if not isinstance(amount, str):
        return view.words.price(amount)
    return f"minus its “{amount[1:]}” amount" if amount.startswith("-") else f"its “{amount}” amount"


def assumptions(view: BinaryView) -> str:
    money, words = _worth(view).money, view.words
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
    return (
        f"This assumes it costs {words.price(money.action_cost)} to {words.act} one {words.row}, "
        f"each {words.case} is worth {_spelled(view, money.case_value)}, "
        f"and acting changes {percent(money.changed_share)} of outcomes.{fixed}"
    )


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
    if needed > 1:
        return "The list would not pay even if acting changed every outcome."
    by_cost = f"it costs about {words.rough_amount(cost)} to {words.act} one {words.row}" if cost > 0 else ""
    by_share = f"acting changes {'only' if gain > 0 else 'over'} {percent(needed)} of outcomes" if needed else ""
    return (
        f"The list {'stops' if gain > 0 else 'starts'} paying if {', or if '.join(filter(None, [by_share, by_cost]))}."
    )


def needed_worth(view: BinaryView) -> str:
    """A break-even that needs no money: the number of actions behind each find."""
    if not view.cells.found:
        return f"A list that finds no {view.words.all_cases} cannot pay."
    words, actions = view.words, numbers.estimate(view.cells.listed / view.cells.found)
    rows = f"{actions} {words.row if actions == '1' else words.all_rows}"
    return f"To pay, each {words.case} found must cover the cost to {words.act} {rows}."


def the_next_rows(view: BinaryView) -> str:
    step, curve = next_step(view), _worth(view).curve
    if not step:
        return ""
    added = curve.added_within(view.cells.listed + step) - curve.fixed_cost - curve.gain(view.position)
    return f"In money, that is {_gain_or_loss(view, added, rough=True)}."


def nearly_as_good(view: BinaryView) -> str:
    curve = _worth(view).curve
    if not curve.best or not view.card.has_scores:
        return ""
    shortest, longest = (view.at(position).tally.listed for position in curve.nearly_best)
    lists = f"any list of {count(shortest)} to {view.words.n_rows(longest)}"
    if shortest == longest:
        lists = f"no neighbouring list{within_the_limit(view)}"
    return f"{capital(view.evidence)}, {lists} comes within 5% of the {best_name(view).lower()}."


def cost_leeway(view: BinaryView) -> str:
    worth, words = _worth(view), view.words
    if worth.cross_fit.verdict != "better" or not view.card.has_scores:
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
        return (-1 if amount.startswith("-") else 1) if isinstance(amount, str) else amount

    return isinstance(money, Payoff) and (sign(money.tp) > 0 > sign(money.fn) or sign(money.tn) > 0 > sign(money.fp))


def trial(view: BinaryView) -> str:
    worth, words = _worth(view), view.words
    gain, spend, cells = worth.curve.gain(view.position), worth.spend(view.position), view.cells
    if gain <= 0 or not cells.found:
        return f"This list does not pay {view.evidence}, so there is no gain for a trial to confirm."
    if worth.cross_fit.estimate <= worth.curve.baseline_gain:
        return f"The model is not expected to beat {no_model_name(view)}, so there is no gain for a trial to confirm."
    hit_rate = cells.found / cells.listed
    if isinstance(worth.money, Costs) and spend is not None:
        effect = hit_rate * worth.money.changed_share
        size = rows_per_group(hit_rate, hit_rate - effect, effect * spend / (gain + spend))
        plan = f"{capital(words.act)} a random half of them, leave the other half alone, and compare."
        source, shows = "from the list", "a gain"
    else:
        size = rows_per_group(hit_rate, view.counts.base_rate) if hit_rate > view.counts.base_rate else None
        plan = "Take half from the list and half at random, treat them alike, and compare."
        source, shows = "in all", "the list's lead"
    if size is None:
        return "This list does no better than a random one, so there is no lead for a trial to confirm."
    step = 10 ** max(len(str(size)) - 2, 0)
    total = 2 * math.ceil(size / step) * step
    lists = (
        f" That is {numbers.estimate(total / cells.listed)} lists of this length."
        if total > 1.05 * cells.listed
        else ""
    )
    return (
        f"A trial needs about {count(total)} {words.all_rows} {source}.{lists} {plan} "
        f"If the list does as well as here, four such trials in five will show {shows}."
    )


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
    name = "This list" if middle is around else "Middle"
    if middle.position == view.suggested.position:
        name = "Starting point"
        if view.worth:
            name = "Best allowed" if view.worth.curve.is_held_back else f"Best {view.evidence}"
            name = "Recommended" if view.worth.cross_fit.verdict == "better" else name
    others = {"Lighter": 0.5, "Heavier": 2} if middle.position < counts.levels else {"Lightest": 0.25, "Lighter": 0.5}
    names = {counts.position_nearest(middle.cells.listed * factor): other for other, factor in others.items()}
    names[middle.position] = name
    return [Workload(names[position], view.at(position), position == middle.position) for position in sorted(names)]
