"""The sentences about a list, as they are said where it is of those turned away: by counting the rest."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from ....stats.confusion import Confusion
from ....stats.cut_offs import CutOff
from ....stats.ranges import Range, unseen_rate_bound
from ....stats.value import NEARLY_AS_GOOD
from ....text import numbers
from ....text.numbers import capital, count, percent
from ...base.advice import decline
from .. import books
from ..books import LoanBook
from ..measures import MEASURES
from ..view import BinaryView

P = ParamSpec("P")
T = TypeVar("T")
Said = Callable[Concatenate[BinaryView, P], T]


def if_turned_away(theirs: Said[P, T | None]) -> Callable[[Said[P, T]], Said[P, T]]:
    """Give a sentence or a picture its form for lenders. Where that is None, the usual one serves."""

    def either(own: Said[P, T]) -> Said[P, T]:
        @wraps(own)
        def made(view: BinaryView, /, *args: P.args, **named: P.kwargs) -> T:
            said = theirs(view, *args, **named) if view.words.turns_away else None
            return own(view, *args, **named) if said is None else said

        return made

    return either


def cell_names(view: BinaryView) -> dict[str, str]:
    words, cases, good = view.words, capital(view.words.all_cases), f"Good {view.words.all_rows}"
    return {
        "found": f"{cases} {words.declined}",
        "false_alarms": f"{good} {words.declined}",
        "missed": f"{cases} {words.approved}",
        "left_alone": f"{good} {words.approved}",
    }


def sides(view: BinaryView) -> tuple[str, str]:
    """Name those on the list, and those off it."""
    return (view.words.declined, view.words.approved) if view.words.turns_away else ("on the list", "not on it")


def how_many(view: BinaryView) -> str:
    """Those approved, as in "486 of 1,000 applicants"."""
    tally, words = view.tally, view.words
    known = " with outcomes" if view.unseen else ""
    if not tally.listed or not tally.unlisted:
        return f"{words.top(tally.unlisted, tally.total)}{known}"
    return f"{count(tally.unlisted)} of {'the ' * bool(known)}{words.n_rows(tally.total)}{known}"


def bad_rate(cells: Confusion) -> float | None:
    return cells.missed / cells.unlisted if cells.unlisted else None


def bad_rate_range(view: BinaryView) -> Range | None:
    good = MEASURES["npv"].range(view)
    return good and Range(1 - good.high, 1 - good.low)


def in_hundred(book: LoanBook, *others: float) -> tuple[str, list[str]]:
    """A book's bad rate, as in "11 in 100" or "10 to 18 in 100", and other rates on the same scale."""
    low, high = book.bad_rates
    (_, least, most, *rest), whole = numbers.out_of(low or min(filter(None, others), default=high), low, high, *others)
    return f"{least if least == most else f'{least} to {most}'} in {whole}", rest


def _bad_rates(view: BinaryView) -> tuple[str, str] | None:
    """The bad rate of those approved, and what it is set against. None where it is not known."""
    today, own = books.todays_book(view), books.book(view)
    if not own.approved or own.let_in:
        return None
    is_today = today is not None and today.approved > 0
    rate, (other,) = in_hundred(own, today.bad_rates[0] if today and is_today else view.counts.base_rate)
    return rate, f", against {other} {'today' if is_today else 'with no model'}"


def recommendation(view: BinaryView, condition: str) -> str:
    proposed, decision, words = view.proposed, view.decision, view.words
    plan, gain = f"Use the model: {words.approve} {how_many(proposed)}{condition}", decision.contest.gain
    rates = _bad_rates(proposed)
    if gain is None or not view.shows_gain:
        return f"{plan}; {rates[0]} of them {words.happened()}{rates[1]}." if rates else f"{plan}."
    amount = f"about {words.rough_amount(gain)}{view.per_period}"
    earns = f"a profit of {amount}" if gain_is_profit(view) else f"{amount} more than {view.alternative}"
    if let_in := books.book(proposed).let_in:
        return f"{plan}, for {earns}. That allows for the worst from {count(let_in)} more that have no outcome."
    return f"{plan}, for {earns}." + (f" Of those, {rates[0]} {words.happened()}{rates[1]}." if rates else "")


def closing(view: BinaryView, against: str) -> str:
    """`against` says why the cut-off on the slider is not the one advised, if it is not."""
    proposed = view.proposed
    plan = f"{view.words.approve} {how_many(proposed)}{view.per_period}"
    return f"{against}: {plan} instead." if against else f"{capital(plan)}, and watch the bad rate."


def how_to_confirm(view: BinaryView) -> str:
    if view.worth is None:
        words = view.words
        return f"Agree the margin on a good {words.row} and the loss on a bad one, to find the best cut-off."
    bounds = bad_rate_range(view.proposed)
    if bounds is None or books.book(view.proposed).let_in:
        return f"Track those newly {view.words.approved} apart from the rest, as their outcomes come in."
    (high,), whole = numbers.out_of(bounds.high)
    return f"As outcomes come in, look again if over {high} in {whole} of those {view.words.approved} go bad."


def decision(view: BinaryView) -> str:
    words = view.words
    if view.card.has_scores:
        return f"How many {words.all_rows} should we {words.approve}?"
    return f"Should we {words.approve} only the {words.all_rows} that the model passed?"


def without_a_model(view: BinaryView) -> str:
    (some,), whole = numbers.out_of(view.counts.base_rate)
    words, rate = view.words, f"about {some} in {whole} {view.words.approved}"
    said = f"If we {words.approve} them all, or pick at random, {rate} are {words.all_cases}."
    return said if view.counts.has_both_classes else ""


def workload(view: BinaryView) -> str:
    share = percent(view.cells.unlisted / view.cells.total)
    return f"At this cut-off we {view.words.approve} {how_many(view)} ({share})."


def holds(view: BinaryView, among: Confusion | None = None) -> str:
    words, tally = view.words, among.for_display() if among else view.tally
    if not tally.unlisted:
        return f"With nobody {words.approved}, there is no bad rate."
    bad, rate = f"{view.roughly}{count(tally.missed)} {words.happened(tally.missed)}", bad_rate(among or view.cells)
    return f"Of the {words.n_rows(tally.unlisted)} {words.approved}, {bad} ({percent(rate or 0)})."


def finds(view: BinaryView, among: Confusion | None = None) -> str:
    words, tally = view.words, among.for_display() if among else view.tally
    if not tally.listed:
        return f"Nobody is {words.declined}."
    bad = f"{view.roughly}{count(tally.found)} {words.happened(tally.found)}"
    good = f"{count(tally.false_alarms)} {'was' if tally.false_alarms == 1 else 'were'} good"
    return f"Of the {count(tally.listed)} {words.declined}, {bad} and {good}."


def hits_and_misses(view: BinaryView) -> str:
    words, tally = view.words, view.tally
    good = words.n_good(tally.false_alarms)
    if not tally.cases:
        return f"We {words.act} {good}, and there are no {words.all_cases} to keep out."
    found = f"{view.roughly}{count(tally.found)} of the {words.n_cases(tally.cases)}"
    return (
        f"We {words.act} {found} and {words.approve} {count(tally.missed)}, at the price of {words.declining} {good}."
    )


def against_random(view: BinaryView) -> str:
    cells, words = view.cells, view.words
    if not cells.listed or not cells.unlisted or not cells.cases:
        return ""
    cases = words.about_cases(cells.at_random().missed)
    return f"{capital(words.approving)} {count(view.tally.unlisted)} at random would take on {cases}."


def how_sure(view: BinaryView) -> str:
    words, bounds, rate = view.words, bad_rate_range(view), bad_rate(view.cells)
    if bounds is None or rate is None or not view.counts.has_both_classes:
        return ""
    (_, some, low, high), whole = numbers.out_of(rate or bounds.high, rate, *bounds)
    expected, plausibly = f"about {some} in {whole} {words.approved}", numbers.plausibly(low, high)
    if view.tracker and view.tracker.track.current:
        return (
            f"Over the whole file, {expected} are {words.all_cases}, {plausibly}. That may not hold: {decline(view)}."
        )
    like = "that pass today's rule" if books.book(view).let_in else "like these"
    return f"With new {words.all_rows} {like}, expect {expected} to be {words.all_cases}, {plausibly}."


def the_next_rows(view: BinaryView, step: float, extra: float) -> str:
    words, bad = view.words, round(extra) if step >= 1 else extra
    rough = "" if abs(bad - extra) < 1e-9 else "about "
    both = f"{rough}{words.n_cases(bad)}, and {words.n_good(max(step - bad, 0))}"
    return f"{capital(words.declining)} {count(step)} more would keep out {both}."


def off_the_recommendation(view: BinaryView) -> str:
    if not view.decision.is_use:
        return ""
    words, worth, best = view.words, view.worth, view.suggested
    if view.proposed.position != view.position:
        return f"The table shows {count(view.tally.unlisted)} {words.approved}, which is not the recommended cut-off."
    less = worth.curve.gain(best.position) - worth.curve.gain(view.position) if worth else 0
    if less <= 0:
        return ""
    other = f"{words.approving} {count(best.tally.unlisted)} makes {words.amount(less)} more"
    return f"This cut-off is your choice. {capital(view.evidence)}, {other}."


def where_the_line_is(view: BinaryView) -> str:
    return f"{workload(view)} {holds(view)}"


def missing_none(view: BinaryView) -> str:
    if view.cells.missed or not view.cells.cases or not view.cells.unlisted:
        return ""
    bound, words = percent(unseen_rate_bound(view.counts.effective_units[0])), view.words
    return f"That no {words.case} is {words.approved} here is no promise: up to {bound} of future ones could be."


def finding_all(view: BinaryView) -> str:
    if not view.card.can_rank:
        return ""
    there = view.at(CutOff("find", 1).position(view.counts))
    left = f"{capital(view.evidence)}, to keep every {view.words.case} out we could {view.words.approve}"
    return f"{left} {how_many(there)}. {missing_none(there)}".strip()


def score_rule(view: BinaryView) -> str:
    if view.threshold is None or not view.card.has_scores:
        return ""
    words, edge = view.words, numbers.score(view.threshold)
    if view.is_by_worth:
        return f"Every {words.row} whose expected loss is under {edge} is {words.approved}."
    side = "above" if view.counts.lower_is_likelier else "under"
    return f"Every {words.row} with a score {side} {edge} is {words.approved}."


def short_of(view: BinaryView, wanted: float) -> str:
    """Why more are approved than was asked for, if they are."""
    if not view.cells.listed or view.cells.unlisted - wanted < 1:
        return ""
    return f"Equal scores are never split, so we {view.words.approve} {count(view.tally.unlisted)}."


def loosening(view: BinaryView, looser: Confusion, stricter: Confusion) -> str:
    words, bad = view.words, looser.missed - stricter.missed
    good = words.n_good(looser.left_alone - stricter.left_alone).replace(" ", " more ", 1)
    change = f"{capital(words.approving)} {count(looser.unlisted)} instead of {count(stricter.unlisted)}"
    return f"{change} takes on {good}, and {words.n_cases(bad, more=True)}."


def at_this_length(view: BinaryView) -> str:
    words, lift, bounds = view.words, view.cells.lift, MEASURES["lift"].range(view)
    if lift is None or bounds is None:
        return ""
    plausibly = numbers.plausibly(*map(numbers.estimate, bounds))
    times = f"{numbers.estimate(lift)} times as many {words.all_cases}"
    return f"Those {words.declined} include {times} as a random pick would, {plausibly}."


def gini(view: BinaryView) -> str:
    value, bounds = MEASURES["gini"].compute(view), MEASURES["gini"].range(view)
    if value is None:
        return ""
    spell = numbers.to_places(2)
    plausibly = f", {numbers.plausibly(*map(spell, bounds))}" if bounds else ""
    return f"Gini is {spell(value)}{plausibly}: a random order scores 0, and a perfect one 1."


def band_range(view: BinaryView) -> str:
    safest, *rest = books.bands(view)
    rates = [percent(each.cases / each.rows) for each in (safest, *rest[-1:]) if each.rows]
    if len(rates) < 2:
        return f"The scores are too alike to form bands: {rates[0]} of all {view.words.happened()}."
    return f"The bad rate is {rates[0]} in the band scored safest, and {rates[1]} in the riskiest."


def the_curve(view: BinaryView) -> str:
    own, today, words = books.book(view), books.todays_book(view), view.words
    if not own.approved:
        return holds(view)

    def rate(of: LoanBook) -> str:
        low, high = map(percent, of.bad_rates)
        return low if low == high else f"{low} to {high}"

    other = f"{percent(view.counts.base_rate)} with no model"
    if today and today.approved:
        other = f"{rate(today)} today, with {percent(today.approval_rate)} {words.approved}"
    everybody = " of all who apply" if own.unseen else ""
    share = f"{percent(own.approval_rate)}{everybody}"
    return f"{capital(words.approving)} {share} gives a bad rate of {rate(own)}, against {other}."


# Money


def shown_amount(view: BinaryView, gain: float) -> float:
    """The profit that goes with a gain over approving everybody, where the payoff gives one."""
    return gain + view.worth.curve.nobody if view.worth and books.shows_profit(view) else gain


def gain_is_profit(view: BinaryView) -> bool:
    """To lend nothing earns nothing, so a gain over that is the whole profit."""
    return view.decision.against == "everybody" and books.margins(view) is not None


def amount_name(view: BinaryView) -> str:
    return "Profit" if books.shows_profit(view) else "Gain"


def this_list(view: BinaryView) -> str:
    assert view.worth is not None
    words, gain = view.words, view.worth.curve.gain(view.position)
    plan = (
        f"{capital(view.evidence)}, {words.approving} {count(view.tally.unlisted) if view.cells.unlisted else 'nobody'}"
    )
    if books.shows_profit(view):
        profit = shown_amount(view, gain)
        return f"{plan} makes a {'loss' if profit < 0 else 'profit'} of {words.amount(abs(profit))}{view.per_volume}."
    more = f"{words.amount(abs(gain))}{view.per_volume} {'less' if gain < 0 else 'more'}"
    return f"{plan} makes {more} than {view.name_of('nobody')}."


def peak(view: BinaryView) -> str:
    assert view.worth is not None
    curve = view.worth.curve
    limit = "Within your limit, the" if curve.is_held_back else "The"
    best = how_many(view.at(curve.best))
    return f"{limit} {amount_name(view).lower()} peaks when we {view.words.approve} {best}"


def nearly_as_good(view: BinaryView) -> str:
    assert view.worth is not None
    curve, words = view.worth.curve, view.words
    if not curve.best or not view.card.has_scores or len(set(curve.nearly_best)) == 1:
        return ""
    most, fewest = (count(view.at(position).tally.unlisted) for position in curve.nearly_best)
    gap = numbers.rounded_up(NEARLY_AS_GOOD * curve.gain(curve.best))
    within = f"comes within {words.rough_amount(gap)} of the best"
    return f"{capital(view.evidence)}, {words.approving} anything from {fewest} to {most} {within}."


def assumptions(view: BinaryView) -> str | None:
    given, words = books.margins(view), view.words
    if given is None or view.worth is None:
        return None
    margin, loss = words.price(given.margin), words.price(given.loss)
    if given.column:
        margin, loss = (f"{numbers.typed(each * 100)}%" for each in (given.margin, given.loss))
        margin += f" of {view.words.names.quoted(given.column)}"
    each = f"a margin of {margin} on each good {words.row}, and a loss of {loss} on each {words.case}"
    fixed = view.worth.money.fixed_cost
    return f"This assumes {each}.{f' There is a fixed cost of {words.price(fixed)}.' if fixed else ''}"


def break_even(view: BinaryView) -> str | None:
    if (given := books.margins(view)) is None:
        return None
    (some,), whole = numbers.out_of(given.break_even)
    return f"On those terms, it pays to {view.words.approve} wherever fewer than {some} in {whole} go bad."


def cost_leeway(view: BinaryView) -> str | None:
    """A lender pays nothing for an action."""
    return "" if books.margins(view) else None


def needed_worth(view: BinaryView) -> str:
    """A break-even that needs no money, against today's rule or else against approving everybody."""
    words, cells, rule = view.words, view.cells, None if view.unseen else view.rule
    other = rule.cells if rule else view.counts.confusion(0)
    name = view.name_of("today" if rule else "nobody")
    kept_out, turned_away = cells.found - other.found, cells.false_alarms - other.false_alarms
    if not kept_out and not turned_away:
        return f"This cut-off makes the same mistakes as {name}."
    if kept_out * turned_away <= 0:
        more, so = ("no more", "pays") if kept_out > turned_away else ("no fewer", "cannot pay")
        return f"This cut-off makes {more} of either mistake than {name}, so it {so}."
    good = numbers.estimate(turned_away / kept_out)
    side = ("exceed" if kept_out > 0 else "be under") + ("" if good == "1" else f" {good} times")
    return f"To beat {name}, the loss on one {words.case} must {side} the margin on one good {words.row}."


# Today's rule


def what_today_does(view: BinaryView) -> str:
    if view.rule is None:
        return ""
    cells, words = view.rule.cells, view.words
    tally, name = cells.for_display(), capital(view.name_of("today"))
    if not cells.unlisted:
        return f"Under {view.name_of('today')}, nobody is {words.approved}."
    bad = f"{count(tally.missed)} {words.happened(tally.missed)} ({percent(cells.missed / cells.unlisted)})"
    return f"{name} {words.approved} {words.n_rows(tally.unlisted)}, of which {bad}."


def against_today(view: BinaryView) -> str:
    rule, words = view.rule, view.words
    if rule is None:
        return ""
    gap, contest = rule.against_model, view.exact.analysis.found_against_today(view.exact.card)
    then = ""
    if rule.card.has_scores and view.position == rule.position:
        then = "That is this cut-off." if view.worth else "Only costs can show whether another would do better."
    elif gap and contest and view.card.has_scores and not view.unseen:
        low, high = sorted(abs(edge) for edge in gap.extra_range)
        side = f"{numbers.about(abs(gap.extra_found))} {'fewer' if gap.extra_found > 0 else 'more'} {words.all_cases}"
        then = f"{side}, {numbers.plausibly(numbers.estimate(low), numbers.estimate(high))}"
        if contest.verdict == "unclear":
            then = f"{numbers.about(max(rule.cells.missed - gap.extra_found, 0))}: too close to call"
        then = f"{capital(words.approving)} as many, the model would take on {then}."
    return f"{what_today_does(view)} {then}".strip()


def same_rate(view: BinaryView) -> str:
    today, same = books.todays_book(view), books.swaps(view)[1]
    is_exact = today and same and count(today.approved) == count(same.book.approved)
    return f"At {'' if is_exact else 'about '}today's approval rate"


def swap_set(view: BinaryView) -> str:
    """Lead with today's approval rate, at which only the order differs."""
    own, same = books.swaps(view)
    words, shown = view.words, same or own
    assert shown is not None
    out, added, unseen = shown.swap.model_only, shown.swap.today_only, shown.book.let_in
    where = same_rate(view) if same else "At this cut-off" if view.exact is view else "At the chosen cut-off"
    if not out.rows and not added.rows + unseen:
        return f"{where}, the model and {view.name_of('today')} agree on every {words.row}."
    bad = count(round(added.cases)) if added.cases >= 1 else count(added.cases)
    bad += f" to {count(added.cases + unseen)}" if unseen else ""
    bad = "no outcomes" if unseen and not added.rows else bad
    leave = f"{words.n_rows(out.rows)} with {words.n_cases(round(out.cases) if out.cases >= 1 else out.cases)}"
    return f"{where}, the model swaps out {leave}, and swaps in {count(added.rows + unseen)} with {bad}."


def what_a_swap_is(view: BinaryView) -> str:
    words = view.words
    return f"Swapped out: {words.approved} today, but {words.declined} by the model. Swapped in: the other way round."


def swap_break_even(view: BinaryView) -> str:
    """What those with no outcomes would have to do, which is all that can be said of them."""
    same = books.swaps(view)[1]
    if same is None or not same.book.let_in:
        return ""
    room = (same.swap.model_only.cases - same.swap.today_only.cases) / same.book.let_in
    if not 0 < room < 1:
        return ""
    (some,), whole = numbers.out_of(room)
    return f"At today's approval rate, the model is ahead only if under {some} in {whole} swapped in would go bad."
