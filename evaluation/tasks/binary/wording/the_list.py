"""Sentences about the list at the current cut-off: what it holds, finds and misses."""

from ....stats.cut_offs import CutOff
from ....stats.ranges import unseen_rate_bound
from ....text import numbers
from ....text.numbers import about, capital, count, percent
from ..measures import MEASURES
from ..view import Scene


def false_alarms(number: float, more: bool = False) -> str:
    return f"{count(number)} {'more ' if more else ''}false alarm{'' if number == 1 else 's'}"


def cell_names(at: Scene) -> dict[str, str]:
    cases = capital(at.words.all_cases)
    return {
        "found": f"{cases} found",
        "false_alarms": "False alarms",
        "missed": f"{cases} missed",
        "left_alone": "Rightly left alone",
    }


def how_common(at: Scene) -> str:
    words, tally = at.words, at.tally
    group = (
        f"every {words.n_rows(tally.total)}" if at.card.is_scaled else f"the {words.n_rows(tally.total)} in this file"
    )
    return (
        f"Of {group}, {at.roughly}{count(tally.cases)} {words.happened(tally.cases)} ({percent(at.counts.base_rate)})."
    )


def workload(at: Scene) -> str:
    share = at.cells.listed / at.cells.total
    return f"The list is {at.the_list} ({percent(share)} of all)." if at.position else "The list is empty."


def holds(at: Scene) -> str:
    words, tally = at.words, at.tally
    if not tally.listed:
        return "An empty list raises no false alarms."
    real = (
        f"{at.roughly}{count(tally.found)} {words.happened(tally.found)} ({percent(at.cells.found / at.cells.listed)})"
    )
    wrong = f"{count(tally.false_alarms)} {'is a false alarm' if tally.false_alarms == 1 else 'are false alarms'}"
    return f"Of the {words.n_rows(tally.listed)} on the list, {real} and {wrong}."


def finds(at: Scene) -> str:
    words, tally = at.words, at.tally
    if not tally.cases:
        return f"There are no {words.all_cases} to find or to miss."
    found = f"{at.roughly}{count(tally.found)} ({percent(at.cells.found / at.cells.cases)})"
    return f"Of the {words.n_cases(tally.cases)}, the list finds {found} and misses {count(tally.missed)}."


def hits_and_misses(at: Scene) -> str:
    tally = at.tally
    if not tally.cases:
        return f"The list raises {false_alarms(tally.false_alarms)}, and there are no {at.words.all_cases} to find."
    found = f"{at.roughly}{count(tally.found)} of the {at.words.n_cases(tally.cases)}"
    return f"The list finds {found}, misses {count(tally.missed)} and raises {false_alarms(tally.false_alarms)}."


def times_chance(lift: float) -> str:
    """Completes "the list finds …"."""
    if 0.95 <= lift < 1.05:
        return "about as many"
    return f"{numbers.estimate(lift)} times as many" if lift > 1 else "fewer"


def against_random(at: Scene) -> str:
    lift = at.cells.lift
    if lift is None or not at.cells.unlisted:
        return ""
    than = "than" if lift < 0.95 else "as"
    luck = ", which could be luck" if lift >= 1.05 and lead_could_be_luck(at) else ""
    return f"The list holds {times_chance(lift)} {at.words.all_cases} {than} a random one of the same length{luck}."


def lead_could_be_luck(at: Scene) -> bool:
    bounds = MEASURES["lift"].range(at)
    return at.card.verdict != "better" or not bounds or bounds.low <= 1


def at_random(at: Scene) -> str:
    if not at.position or not at.cells.cases:
        return ""
    return f"A random list of {count(at.tally.listed)} would hold {at.words.about_cases(at.cells.at_random().found)}."


def against_today(at: Scene) -> str:
    rule = at.rule
    if rule is None:
        return ""
    tally, words = rule.cells.whole(), at.words
    today = f"Today's rule lists {words.n_rows(tally.listed)} and finds {words.n_cases(tally.found)}."
    gap = rule.against_model
    if gap is None or not at.card.has_scores or tally.listed in (0, tally.total):
        return today
    if not gap.extra_range.excludes(0) or at.counts.rarer_rows < 10:
        model = about(rule.cells.found + gap.extra_found)
        return f"{today} With a list of that length the model finds {model}: too close to call."
    low, high = sorted(abs(edge) for edge in gap.extra_range)
    difference = f"{about(abs(gap.extra_found))} {'more' if gap.extra_found > 0 else 'fewer'}"
    plausibly = numbers.plausibly(numbers.estimate(low), numbers.estimate(high))
    return f"{today} With a list of that length the model finds {difference}, {plausibly}."


def how_sure(at: Scene) -> str:
    words, bounds = at.words, MEASURES["precision"].range(at)
    if bounds is None or not at.counts.has_both_classes:
        return ""
    (some, low, high), whole = numbers.out_of(at.cells.found / at.cells.listed, *bounds)
    expected, plausibly = f"about {some} in {whole} on the list", numbers.plausibly(low, high)
    return f"With new {words.all_rows} like these, expect {expected} to be {words.all_cases}, {plausibly}."


def accuracy(at: Scene) -> str:
    """Accuracy never appears without what always guessing the common answer scores."""
    cells = at.cells
    right, baseline = cells.right / cells.total, max(cells.cases, cells.others) / cells.total
    spell = numbers.fine_percent
    guess = "Always guessing “yes”" if cells.cases > cells.others else "Always guessing “no”"
    also = "also " if spell(right) == spell(baseline) else ""
    return (
        f"The list is right for {spell(right)} of {at.words.all_rows}. "
        f"{guess}, with no model, is {also}right for {spell(baseline)}."
    )


def accuracy_caveat(at: Scene) -> str:
    if at.cells.cases > at.cells.others:
        return f"That guess would {at.words.act} everybody, so look at the false alarms instead."
    return f"That guess finds no {at.words.all_cases}, so look at what the list finds instead."


def where_the_line_is(at: Scene) -> str:
    words, tally = at.words, at.tally
    if not tally.listed:
        return f"An empty list finds no {words.all_cases} and raises no false alarms."
    found = f"{percent(at.cells.found / at.cells.cases)} of the {words.all_cases}" if tally.cases else "nothing"
    return f"{capital(words.act)} {at.the_list} and you reach {found}, with {false_alarms(tally.false_alarms)}."


def next_step(at: Scene) -> float:
    """A round number of further rows: a hundred, unless that is far out of scale with the file."""
    scale = max(at.cells.cases, 1.0) / 2
    step = 10.0 ** min(max(len(str(int(scale))) - 1, 0), 6)
    step = min(100.0 if 100 <= scale < 10_000 else step, at.tally.unlisted)
    if at.exact is at or not step:
        return step
    # A report knows nothing between its lists, so it goes on to the nearest of them.
    further = at.counts.listed[at.position + 1 :] - at.cells.listed
    return float(further[abs(further - step).argmin()])


def the_next_rows(at: Scene) -> str:
    words, step = at.words, next_step(at)
    if not step or not at.cells.cases:
        return ""
    extra = at.counts.found_within(at.cells.listed + step) - at.cells.found
    exact = abs(extra - round(extra)) < 1e-9
    if extra < 1e-9:
        reached = f"no more {words.all_cases}"
    elif extra < 0.95:
        reached = f"fewer than 1 more {words.case}"
    else:
        reached = f"{'' if exact else 'about '}{words.n_cases(extra, more=True)}"
    following = f"The next {words.row} adds" if step == 1 else f"The next {words.n_rows(step)} add"
    return f"{following} {reached}."


def missing_none(at: Scene) -> str:
    """What a list with no misses cannot promise."""
    if at.cells.missed or not at.cells.cases or not at.cells.unlisted:
        return ""
    bound = unseen_rate_bound(at.counts.cases.effective_rows)
    seen = at.words.n_cases(at.counts.cases.row_count)
    return f"Missing none of {seen} here is no promise: up to {percent(bound)} of future ones could be missed."


def score_rule(at: Scene) -> str:
    if at.threshold is None or not at.card.has_scores:
        return ""
    side = "less" if at.counts.lower_is_likelier else "more"
    return f"Every {at.words.row} with a score of {numbers.score(at.threshold)} or {side} is on the list."


def over_the_limit(at: Scene) -> str:
    longest = at.analysis.longest_list
    if at.cells.listed <= longest * (1 + 1e-9):
        return ""
    limits = at.analysis.settings.limits
    if limits.budget is not None and longest != limits.capacity:
        return f"This list is over your budget of {at.words.amount(limits.budget)}."
    return f"This list is over your limit of {at.words.n_rows(int(longest))}."


def scaling(at: Scene) -> str:
    """Shown on every page while counts are not the file's own."""
    population, words = at.card.population, at.words
    if not at.card.is_scaled:
        return f"Counts are weighted by “{at.analysis.predictions.roles.weight}”." if at.card.is_weighted else ""
    size = words.n_rows(at.tally.total) + at.per_period
    rate = f", with {percent(population.base_rate)} {words.all_cases}" if population.base_rate else ""
    return f"Counts are estimates for {size}{rate}, scaled from the {count(at.counts.row_count)} rows in the file."


def short_of(wanted: CutOff, at: Scene) -> str:
    """Why the list is not quite what was asked for, if it is not."""
    if wanted.kind == "purity" and not at.position:
        return f"No list in this file is at least {percent(wanted.value)} real, so the cut-off has not moved."
    length = wanted.value * (at.cells.total if wanted.kind == "share" else 1)
    if wanted.kind in ("count", "share") and at.cells.unlisted and length - at.cells.listed >= 1:
        why = (
            "Equal scores are"
            if not at.card.is_weighted and not at.card.is_scaled
            else "Equal scores and weighted rows are"
        )
        why = "Pools of nearly equal scores are" if at.card.model.is_pooled else why
        return f"{why} never split, so the list stops at {count(at.tally.listed)}."
    return ""


def limits(at: Scene) -> str:
    longest = at.analysis.longest_list
    return f"The list is limited to {at.words.n_rows(int(longest))}." if longest < at.counts.total else ""
