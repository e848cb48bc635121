"""Sentences about the list at the current cut-off: what it holds, finds and misses."""

from ....stats.confusion import Confusion
from ....stats.cut_offs import CutOff
from ....stats.ranges import unseen_rate_bound
from ....stats.value import is_within
from ....text import numbers
from ....text.numbers import capital, count, percent
from ...base.advice import decline
from ..measures import MEASURES
from ..view import BinaryView
from . import approvals, expected_worth
from .approvals import if_turned_away


def false_alarms(number: float, more: bool = False) -> str:
    return f"{count(number)} {'more ' if more else ''}false alarm{'' if number == 1 else 's'}"


@if_turned_away(approvals.cell_names)
def cell_names(view: BinaryView) -> dict[str, str]:
    cases = capital(view.words.all_cases)
    return {
        "found": f"{cases} found",
        "false_alarms": "False alarms",
        "missed": f"{cases} missed",
        "left_alone": "Rightly left alone",
    }


def how_common(view: BinaryView, with_count: bool = True) -> str:
    words, tally = view.words, view.tally
    which = "with outcomes" if view.unseen else "in this file"
    group = f"every {words.n_rows(tally.total)}" if view.card.is_scaled else f"the {words.n_rows(tally.total)} {which}"
    share = percent(view.counts.base_rate)
    if not with_count:
        return f"Of {group}, {share} {words.happened()}."
    return f"Of {group}, {view.roughly}{count(tally.cases)} {words.happened(tally.cases)} ({share})."


@if_turned_away(approvals.workload)
def workload(view: BinaryView) -> str:
    share = view.cells.listed / view.cells.total
    of_all = "" if view.lists_part_of_a_row else f" ({percent(share)} of all)"
    return f"The list is {view.the_list}{of_all}." if view.position else "The list is empty."


@if_turned_away(approvals.holds)
def holds(view: BinaryView, among: Confusion | None = None) -> str:
    """`among` are the cells of some of the rows, in place of all."""
    words, cells, tally = view.words, among or view.cells, among.for_display() if among else view.tally
    if not tally.listed:
        return "An empty list raises no false alarms."
    share = percent(cells.found / cells.listed)
    real = f"{view.roughly}{count(tally.found)} {words.happened(tally.found)} ({share})"
    if view.acting == "may_explain" and tally.false_alarms > 1:
        rest = f"The other {count(tally.false_alarms)} include any for whom acting worked."
        return f"Of the {words.n_rows(tally.listed)} on the list, {real}. {rest}"
    wrong = f"{count(tally.false_alarms)} {'is a false alarm' if tally.false_alarms == 1 else 'are false alarms'}"
    return f"Of the {words.n_rows(tally.listed)} on the list, {real} and {wrong}."


@if_turned_away(approvals.finds)
def finds(view: BinaryView, among: Confusion | None = None) -> str:
    words, cells, tally = view.words, among or view.cells, among.for_display() if among else view.tally
    if not tally.cases:
        return f"There are no {words.all_cases} to find or to miss."
    if view.holds_only_the_list and not view.cells.unlisted:
        return "The file holds only the list, so it cannot show how many were missed."
    found = f"{view.roughly}{count(tally.found)} ({percent(cells.found / cells.cases)})"
    return f"Of the {words.n_cases(tally.cases)}, the list finds {found} and misses {count(tally.missed)}."


@if_turned_away(approvals.hits_and_misses)
def hits_and_misses(view: BinaryView) -> str:
    tally = view.tally
    if not tally.cases:
        return f"The list raises {false_alarms(tally.false_alarms)}, and there are no {view.words.all_cases} to find."
    if view.holds_only_the_list and not view.cells.unlisted:
        return f"The list finds {view.words.n_cases(tally.found)} and raises {false_alarms(tally.false_alarms)}."
    found = f"{view.roughly}{count(tally.found)} of the {view.words.n_cases(tally.cases)}"
    return f"The list finds {found}, misses {count(tally.missed)} and raises {false_alarms(tally.false_alarms)}."


def times_chance(lift: float) -> str:
    """Spell a lift, to complete "the list finds …"."""
    if 0.95 <= lift < 1.05:
        return "about as many"
    return f"{numbers.estimate(lift)} times as many" if lift > 1 else "fewer"


@if_turned_away(approvals.against_random)
def against_random(view: BinaryView) -> str:
    lift = view.cells.lift
    if lift is None or not view.cells.unlisted:
        return ""
    than = "than" if lift < 0.95 else "as"
    luck = ", which could be luck" if lift >= 1.05 and lead_could_be_luck(view) else ""
    return f"The list holds {times_chance(lift)} {view.words.all_cases} {than} a random one of the same length{luck}."


def lead_could_be_luck(view: BinaryView) -> bool:
    bounds = MEASURES["lift"].range(view)
    return view.verdict != "better" or not bounds or bounds.low <= 1


@if_turned_away(lambda _: "")
def at_random(view: BinaryView) -> str:
    if not view.position or not view.cells.cases or view.holds_only_the_list:
        return ""
    cases = view.words.about_cases(view.cells.at_random().found)
    return f"A random list of {count(view.tally.listed)} would hold {cases}."


@if_turned_away(approvals.how_sure)
def how_sure(view: BinaryView) -> str:
    words, bounds = view.words, MEASURES["precision"].range(view)
    if bounds is None or not view.counts.has_both_classes:
        return ""
    if view.acting == "may_explain":
        return "This file can't say what the next list will hold, as acting may have changed the outcomes."
    (some, low, high), whole = numbers.out_of(view.cells.found / view.cells.listed, *bounds)
    expected, plausibly = f"about {some} in {whole} on the list", numbers.plausibly(low, high)
    if view.tracker and view.tracker.track.current:
        return f"Over the whole file, {expected} are {words.all_cases}, {plausibly}. Expect fewer now: {decline(view)}."
    return f"With new {words.all_rows} like these, expect {expected} to be {words.all_cases}, {plausibly}."


def by_the_scores(was: float, by_mix: float) -> str:
    """How common the cases would have been if a score had meant what it did."""
    if numbers.fine_percent(was) == numbers.fine_percent(by_mix):
        return "A change in the scores does not explain that."
    return f"Their scores alone would have meant {numbers.fine_percent(by_mix)}."


def accuracy(view: BinaryView) -> str:
    """State the accuracy, always beside what guessing the common answer scores."""
    cells = view.cells
    right, baseline = cells.right / cells.total, max(cells.cases, cells.others) / cells.total
    spell = numbers.fine_percent
    guess = "Always guessing “yes”" if cells.cases > cells.others else "Always guessing “no”"
    also = "also " if spell(right) == spell(baseline) else ""
    return (
        f"The {view.choice} is right for {spell(right)} of {view.words.all_rows}. "
        f"{guess}, with no model, is {also}right for {spell(baseline)}."
    )


def accuracy_caveat(view: BinaryView) -> str:
    if view.cells.cases > view.cells.others:
        return f"That guess would {view.words.act} everybody, so look at the false alarms instead."
    return f"That guess finds no {view.words.all_cases}, so look at what the {view.choice} finds instead."


@if_turned_away(approvals.where_the_line_is)
def where_the_line_is(view: BinaryView) -> str:
    words, tally = view.words, view.tally
    if not tally.listed:
        return f"An empty list finds no {words.all_cases} and raises no false alarms."
    found = f"{percent(view.cells.found / view.cells.cases)} of the {words.all_cases}" if tally.cases else "nothing"
    return f"If we {words.act} {view.the_list}, we reach {found}, with {false_alarms(tally.false_alarms)}."


def next_step(view: BinaryView) -> float:
    """A round number of further rows: a hundred, unless that is far out of scale with the file."""
    scale = max(view.cells.cases, 1.0) / 2
    step = 10.0 ** min(max(len(str(int(scale))) - 1, 0), 6)
    step = min(100.0 if 100 <= scale < 10_000 else step, view.tally.unlisted)
    if view.exact is view or not step:
        return step
    # A report knows nothing between its lists, so it goes on to the nearest of them.
    further = view.counts.listed[view.position + 1 :] - view.cells.listed
    return float(further[abs(further - step).argmin()])


def the_next_rows(view: BinaryView) -> str:
    words, step = view.words, next_step(view)
    if not step or not view.cells.cases:
        return ""
    extra = view.counts.found_within(view.cells.listed + step) - view.cells.found
    if words.turns_away:
        return approvals.the_next_rows(view, step, extra if extra >= 1e-9 else 0)
    exact = abs(extra - round(extra)) < 1e-9
    if extra < 1e-9:
        reached = f"no more {words.all_cases}"
    elif extra < 0.95:
        reached = f"1 more {words.case} at most"
    else:
        reached = f"{'' if exact else 'about '}{words.n_cases(extra, more=True)}"
    following = f"The next {words.row} adds" if step == 1 else f"The next {words.n_rows(step)} add"
    return f"{following} {reached}."


@if_turned_away(approvals.missing_none)
def missing_none(view: BinaryView) -> str:
    """What a list with no misses cannot promise."""
    if view.cells.missed or not view.cells.cases or not view.cells.unlisted:
        return ""
    bound = unseen_rate_bound(view.counts.effective_units[0])
    seen = view.words.n_cases(view.counts.cases.row_count)
    return f"Missing none of {seen} here is no promise: up to {percent(bound)} of future ones could be missed."


@if_turned_away(approvals.score_rule)
def score_rule(view: BinaryView) -> str:
    if view.threshold is None or not view.card.has_scores:
        return ""
    if view.is_by_worth:
        least = numbers.score(view.threshold)
        return f"Every {view.words.row} whose {expected_worth.measure(view)} is {least} or more is on the list."
    side = "less" if view.counts.lower_is_likelier else "more"
    return f"Every {view.words.row} with a score of {numbers.score(view.threshold)} or {side} is on the list."


def as_approved(view: BinaryView) -> str:
    approved = view.approved_list
    if approved is None or approved.is_same_file or not view.card.has_scores:
        return ""
    if view.exact.position == approved.position:
        return "That is the approved rule, which was not chosen on this file."
    return f"That is not the approved rule, which gives {view.exact.at(approved.position).the_list}."


def over_the_limit(view: BinaryView) -> str:
    longest = view.analysis.longest_list
    if is_within(view.cells.listed, longest):
        return ""
    limits = view.analysis.settings.limits
    if limits.budget is not None and longest != limits.capacity:
        return f"This {view.choice} is over your budget of {view.words.amount(limits.budget)}."
    declined = f" {view.words.declined}" * view.words.turns_away
    return f"This {view.choice} is over your limit of {view.words.n_rows(int(longest))}{declined}."


def scaling(view: BinaryView) -> str:
    """Shown on every page while counts are not the file's own."""
    population, words = view.card.population, view.words
    if not view.card.is_scaled:
        weight = view.predictions.roles.weight
        return f"Counts are weighted by {view.words.names.quoted(weight)}." if weight else ""
    size = words.n_rows(view.tally.total) + view.per_period
    rate = f", with {percent(population.base_rate)} {words.all_cases}" if population.base_rate else ""
    source = f"scaled from the {count(view.counts.row_count)} rows in the file"
    fractions = " A fraction is an average over time." * bool(view.tally.places)
    return f"Counts are estimates for {size}{rate}, {source}.{fractions}"


def short_of(wanted: CutOff, view: BinaryView) -> str:
    """Why the list is not quite what was asked for, if it is not."""
    if wanted.kind == "purity" and not view.position:
        return f"No list in this file is at least {percent(wanted.value)} real, so the cut-off has not moved."
    length = wanted.value * (view.cells.total if wanted.kind == "share" else 1)
    if wanted.kind in ("count", "share") and view.cells.unlisted and length - view.cells.listed >= 1:
        why = (
            "Equal scores are"
            if not view.card.is_weighted and not view.card.is_scaled
            else "Equal scores and weighted rows are"
        )
        why = "Pools of nearly equal scores are" if view.card.model.is_pooled else why
        return f"{why} never split, so the list stops at {count(view.tally.listed)}."
    return ""


def limits(view: BinaryView) -> str:
    longest = view.analysis.longest_list
    return f"The list is limited to {view.words.n_rows(int(longest))}." if longest < view.counts.total else ""
