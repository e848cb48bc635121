"""What can and cannot be said of those who were turned away, and the question of which way points run."""

import math

from ....tables.names import words as words_in
from ....text.numbers import capital, count
from .. import books
from ..analysis.unseen import FILLED_IN, UNSEEN, were_filled_in
from ..view import DIRECTION, BinaryView
from . import approvals


def scores(view: BinaryView) -> str:
    return "points" if words_in(view.model.name) & {"points", "pts", "scorecard"} else "scores"


def question(view: BinaryView) -> str:
    return f"Are higher {scores(view)} safer?"


def why_we_ask(view: BinaryView) -> str:
    return f"In this file, {view.words.all_cases} tend to score lower than the rest, as they do on most scorecards."


def asked(view: BinaryView) -> str:
    return f"What about those who were {view.words.declined}?"


def only_on_top(view: BinaryView) -> str:
    """A file with no trace of today's rule most likely holds only those that passed it."""
    if view.unseen or view.exact.rule:
        return ""
    held = f"If the file holds only {view.words.all_rows} that we {view.words.approved}"
    return f"{held}, apply this cut-off on top of today's rule, and not in its place."


def have_no_outcomes(view: BinaryView) -> str:
    """Said of every list of those turned away, as no file is free of it."""
    words, unseen, rule = view.words, view.unseen, view.exact.rule
    if unseen:
        rows, have = words.n_rows(unseen.counts.total), "has" if unseen.counts.total == 1 else "have"
        if not unseen.is_marked:
            return f"{capital(rows)} {have} no outcome, and those {words.declined} never do."
        did = words.declined if words.turns_away else "picked"
        return f"The {rows} that {view.name_of('today')} {did} {have} no outcome."
    never = f"{capital(words.all_rows)} that were really {words.declined} have no outcomes"
    if rule and rule.cells.listed:
        return (
            f"{never}. Those that {view.name_of('today')} would {words.act} have them here: check that they are real."
        )
    return f"{never}, so these figures may not hold for the kind that we {words.act} today."


def bounds(view: BinaryView) -> str:
    """The worst and the best that those swapped in could do."""
    unseen, words, own = view.unseen, view.words, books.book(view)
    if unseen is None:
        return ""
    if not words.turns_away:
        return f"This list leaves out {count(own.let_in)} of them, and what that loses cannot be known."
    if not own.let_in:
        return f"This cut-off would {words.approve} none of them."
    rate = approvals.in_hundred(own)[0]
    return (
        f"This cut-off would {words.approve} {count(own.let_in)} of them. The bad rate of all {count(own.approved)} "
        f"{words.approved} is then {rate}, as none or all of those go bad."
    )


def in_money(view: BinaryView) -> str:
    """A report gives it at one list only, as the difference between two could be one row's amount."""
    unseen = view.unseen
    if unseen is None or view.worth is None or not unseen.let_in(view.threshold):
        return ""
    worst, best = unseen.worth(view.threshold)
    if math.isinf(worst):
        return "Their amounts are missing, so no bound can be put on what they would lose."
    if not view.may_price_the_unseen:
        return ""
    low, high = (
        f"{'lose' if each < 0 else 'add'} about {view.words.rough_amount(abs(each))}" for each in (worst, best)
    )
    return f"At worst they would {low}, and at best {high}."


def in_full(view: BinaryView) -> list[str]:
    return [filled_in(view) or have_no_outcomes(view), bounds(view), in_money(view), only_on_top(view)]


def scope(view: BinaryView) -> str:
    if view.unseen is None:
        return ""
    return f"Unless it says otherwise, a figure leaves out the {count(view.unseen.counts.total)} with no outcome."


def looks_filled_in(view: BinaryView) -> bool:
    return view.words.turns_away and were_filled_in(view.exact.rule) is not None


def filled_in(view: BinaryView) -> str:
    words, outcome = view.words, were_filled_in(view.exact.rule)
    if not looks_filled_in(view) or view.options.get("leak_checked"):
        return ""
    which = f"{'Every' if outcome else 'Not one'} {words.row} that {view.name_of('today')} {words.declined}"
    return f"{which} {words.happened(1)}, so their outcomes look filled in, and not seen."


def objection(view: BinaryView) -> str:
    words = view.words
    newly = f"newly {words.approve}" if words.turns_away else "drop from today's list"
    return {
        DIRECTION: "we must first know which way the score runs",
        UNSEEN: f"those that the model would {newly} have no outcomes",
        FILLED_IN: f"the outcomes of those {words.declined} today look filled in",
    }.get(view.decision.reasons[0], "")


def refused(view: BinaryView) -> str:
    return "Don't replace today's rule" if view.decision.reasons[0] == UNSEEN else ""


def on_top_of_today(view: BinaryView) -> str:
    """What the rows with outcomes do show, if they show that declining more of them pays."""
    if view.decision.reasons[0] != UNSEEN:
        return ""
    exact, words, suggested = view.exact, view.words, view.suggested
    contests = exact.analysis.contests(exact.card)
    is_shown = all(each.verdict == "better" for each in contests) and not view.decision.doubts
    if not is_shown or (exact.rule and exact.rule.cells.listed):
        return ""
    then = f"{words.approve} {count(suggested.tally.unlisted)} of the {count(view.tally.total)} that pass it"
    then = then if words.turns_away else f"also {words.act} {suggested.the_list} of the rest"
    gain = contests[0].gain if contests[0].against in ("today", "nobody") else None
    more = "" if gain is None else f", for about {words.rough_amount(gain)}{view.per_period} more"
    return f"The model can be used on top of today's rule: {then}{more}."


def remedy(view: BinaryView) -> str:
    words = view.words
    sample = (
        f"{words.approve} a small random sample of those with no outcome"
        if words.turns_away
        else "learn the outcomes of a random sample of those"
    )
    is_guess = view.unseen is not None and not view.unseen.is_marked
    other_cause = " If their outcomes are blank for another reason, take them out of the file." * is_guess
    return {
        DIRECTION: f"{why_we_ask(view)} If higher is safer, put low scores first.",
        UNSEEN: f"To settle it, {sample}, and judge it again later.{other_cause}",
        FILLED_IN: f"Leave the outcome blank for those who were {words.declined}, and judge it again. "
        "If the outcomes are real, mark that as checked.",
    }.get(view.decision.reasons[0], "")
