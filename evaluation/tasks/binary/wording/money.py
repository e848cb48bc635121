"""Sentences about what a list is worth. Amounts come only from the user's own inputs."""

import math
from dataclasses import dataclass, replace

from ....stats.trial import rows_per_group
from ....stats.value import Amount, Costs, Payoff
from ....text import numbers
from ....text.numbers import capital, count, percent
from ..analysis.worth import Worth
from ..view import Scene
from .the_list import next_step

NO_COSTS = "We cannot put a figure on it until costs are entered."


def _worth(at: Scene) -> Worth:
    assert at.worth is not None
    return at.worth


def within_the_limit(at: Scene) -> str:
    """Follows "list" or "gain", wherever a longer list would do better than the best one allowed."""
    return " within your limit" if _worth(at).curve.is_held_back else ""


def peak(at: Scene) -> str:
    curve = _worth(at).curve
    if not curve.best:
        return f"No list{within_the_limit(at)} gains more than acting on nobody"
    if curve.is_held_back:
        return f"Within your limit, the best list is {at.suggested.the_list}"
    return f"The gain peaks with {at.suggested.the_list}"


def best_name(at: Scene) -> str:
    """For the mark on the slider."""
    return "Best allowed" if _worth(at).curve.is_held_back else "Best gain"


def no_model_name(at: Scene) -> str:
    """The best that can be done without the model."""
    curve = _worth(at).curve
    if not curve.baseline_gain:
        return "acting on nobody"
    return "acting on everybody" if curve.baseline_length == at.counts.total else "a random list"


def recommendation(at: Scene) -> str:
    worth, best = _worth(at), at.suggested
    curve, cross_fit = worth.curve, worth.cross_fit
    if cross_fit.verdict == "better":
        gain = f"a gain of about {at.words.rough_amount(cross_fit.estimate)}{at.per_period}"
        return f"Use the model: {at.words.act} {best.the_list_of_all}, for {gain}."
    if not curve.last_allowed:
        return "No list fits within your limits."
    if not curve.best:
        return f"Don't use this model yet: at these costs, no list{within_the_limit(at)} pays."
    if curve.gain(curve.best) <= curve.baseline_gain or cross_fit.estimate <= curve.baseline_gain:
        return f"Don't use this model yet: at these costs, {no_model_name(at)} does at least as well."
    return f"Don't use this model yet: its gain over {no_model_name(at)} could be luck."


def expectation(at: Scene) -> str:
    """The cross-fitted figure, and why it differs from the best one in the file."""
    worth = _worth(at)
    if not worth.curve.best:
        return f"{capital(at.evidence)}, acting on nobody does best{within_the_limit(at)}."
    if worth.curve.best != at.suggested.position:
        return ""  # with labels only, the best list may not be the model's
    if worth.cross_fit.estimate <= 0:
        return f"The best list{within_the_limit(at)} gains {at.evidence}, but only with hindsight."
    expected = _gain_or_loss(at, worth.cross_fit.estimate, rough=True)
    plausibly = numbers.plausibly(*map(at.words.rough_amount, worth.cross_fit.range))
    return f"{_next_time(at)}, expect {expected} from the best list{within_the_limit(at)}, {plausibly}."


def _next_time(at: Scene) -> str:
    """A gain means little without the number of rows that it comes from."""
    return f"From the next {at.words.n_rows(at.tally.total)}"


def after_the_recommendation(at: Scene) -> str:
    """The expectation, without repeating a figure that the recommendation has just given."""
    if _worth(at).cross_fit.verdict != "better":
        return expectation(at)
    gain = numbers.spelled_range(_worth(at).cross_fit.range, at.words.rough_amount)
    return f"{_next_time(at)}, the recommended list should gain {gain}."


def hindsight(at: Scene) -> str:
    curve = _worth(at).curve
    if curve.best in (0, at.counts.levels) or not at.card.has_scores:
        return ""
    return (
        f"The best list was chosen with hindsight, which flatters its gain {at.evidence}. "
        "The gain to expect next time allows for that."
    )


def _gain_or_loss(at: Scene, amount: float, rough: bool = False) -> str:
    figure = f"about {at.words.rough_amount(abs(amount))}" if rough else at.words.amount(abs(amount))
    return f"a {'loss' if amount < 0 else 'gain'} of {figure}" if amount else "no gain"


def this_list(at: Scene) -> str:
    worth, words = _worth(at), at.words
    if not at.position:
        return "Acting on nobody costs nothing and gains nothing."
    gain, spend = worth.curve.gain(at.position), worth.spend(at.position)
    if spend is None:
        return f"{capital(at.evidence)}, the list makes {_gain_or_loss(at, gain)}{at.per_volume} over acting on nobody."
    sums = f"costs {words.amount(spend)} and brings in {words.amount(gain + spend)}"
    return f"{capital(at.evidence)}, the list {sums}: {_gain_or_loss(at, gain)}{at.per_volume}."


def gains_side_by_side(at: Scene) -> list[float]:
    """The list's gain, a random list's, and that of today's rule if there is one."""
    curve = _worth(at).curve
    gains = [curve.gain(at.position), curve.random_gain(at.cells.listed)]
    if at.rule and (rule_worth := at.analysis.worth(at.rule.card)):
        gains.append(rule_worth.curve.gain(at.rule.position))
    return gains


def return_on_cost(at: Scene) -> float | None:
    worth = _worth(at)
    spend = worth.spend(at.position)
    return worth.curve.gain(at.position) / spend if spend else None


def _spelled(at: Scene, amount: Amount) -> str:
    if not isinstance(amount, str):
        return at.words.price(amount)
    return f"minus its “{amount[1:]}” amount" if amount.startswith("-") else f"its “{amount}” amount"


def assumptions(at: Scene) -> str:
    money, words = _worth(at).money, at.words
    fixed = f" There is a fixed cost of {words.price(money.fixed_cost)}." if money.fixed_cost else ""
    if isinstance(money, Payoff):
        cells = {
            "a find": money.tp,
            "a false alarm": money.fp,
            "a miss": money.fn,
            "a row rightly left alone": money.tn,
        }
        valued = [f"{name} as {_spelled(at, amount)}" for name, amount in cells.items() if amount]
        return f"This counts {numbers.listing(valued) or 'every row as 0'}.{fixed}"
    return (
        f"This assumes it costs {words.price(money.action_cost)} to {words.act} one {words.row}, "
        f"each {words.case} is worth {_spelled(at, money.case_value)}, "
        f"and acting changes {percent(money.changed_share)} of outcomes.{fixed}"
    )


def break_even(at: Scene) -> str:
    worth, words = _worth(at), at.words
    money, gain, spend = worth.money, worth.curve.gain(at.position), worth.spend(at.position)
    if not at.position:
        return ""
    slack = gain / at.cells.listed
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


def needed_worth(at: Scene) -> str:
    """A break-even that needs no money: the number of actions behind each find."""
    if not at.cells.found:
        return f"A list that finds no {at.words.all_cases} cannot pay."
    words, actions = at.words, numbers.estimate(at.cells.listed / at.cells.found)
    rows = f"{actions} {words.row if actions == '1' else words.all_rows}"
    return f"To pay, each {words.case} found must cover the cost to {words.act} {rows}."


def the_next_rows(at: Scene) -> str:
    step, curve = next_step(at), _worth(at).curve
    if not step:
        return ""
    added = curve.added_within(at.cells.listed + step) - curve.fixed_cost - curve.gain(at.position)
    return f"In money, that is {_gain_or_loss(at, added, rough=True)}."


def nearly_as_good(at: Scene) -> str:
    curve = _worth(at).curve
    if not curve.best or not at.card.has_scores:
        return ""
    shortest, longest = (at.at(position).tally.listed for position in curve.nearly_best)
    lists = f"any list of {count(shortest)} to {at.words.n_rows(longest)}"
    if shortest == longest:
        lists = f"no neighbouring list{within_the_limit(at)}"
    return f"{capital(at.evidence)}, {lists} comes within 5% of the {best_name(at).lower()}."


def cost_leeway(at: Scene) -> str:
    worth, words = _worth(at), at.words
    if worth.cross_fit.verdict != "better" or not at.card.has_scores:
        return ""
    curve, limits, room = worth.curve, at.analysis.settings.limits, math.inf
    if limits.budget is not None:
        # A lower cost lets longer lists into the budget, and a higher one pushes this list out.
        curve = replace(curve, longest=replace(limits, budget=None).longest_list(None))
        if curve.best != worth.curve.best:
            return "The budget sets the length of the list, so another cost for one action means another list."
        room = (limits.budget - (worth.spend(curve.best) or 0)) / at.suggested.cells.listed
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


def trial(at: Scene) -> str:
    worth, words = _worth(at), at.words
    gain, spend, cells = worth.curve.gain(at.position), worth.spend(at.position), at.cells
    if gain <= 0 or not cells.found:
        return f"This list does not pay {at.evidence}, so there is no gain for a trial to confirm."
    if worth.cross_fit.estimate <= worth.curve.baseline_gain:
        return f"The model is not expected to beat {no_model_name(at)}, so there is no gain for a trial to confirm."
    hit_rate = cells.found / cells.listed
    if isinstance(worth.money, Costs) and spend is not None:
        effect = hit_rate * worth.money.changed_share
        size = rows_per_group(hit_rate, hit_rate - effect, effect * spend / (gain + spend))
        plan = f"{capital(words.act)} a random half of them, leave the other half alone, and compare."
        source, shows = "from the list", "a gain"
    else:
        size = rows_per_group(hit_rate, at.counts.base_rate) if hit_rate > at.counts.base_rate else None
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
    scene: Scene
    is_middle: bool


def workloads(at: Scene, around: Scene | None = None) -> list[Workload]:
    """A list, by default the suggested one, between one half as long and one twice as long."""
    middle = around or at.suggested
    if not middle.position:
        middle = at.at(at.counts.position_nearest(at.counts.cases.total))
    counts = at.counts
    name = "This list" if middle is around else "Middle"
    if middle.position == at.suggested.position:
        name = "Starting point"
        if at.worth:
            name = "Best allowed" if at.worth.curve.is_held_back else f"Best {at.evidence}"
            name = "Recommended" if at.worth.cross_fit.verdict == "better" else name
    others = {"Lighter": 0.5, "Heavier": 2} if middle.position < counts.levels else {"Lightest": 0.25, "Lighter": 0.5}
    names = {counts.position_nearest(middle.cells.listed * factor): other for other, factor in others.items()}
    names[middle.position] = name
    return [Workload(names[position], at.at(position), position == middle.position) for position in sorted(names)]
