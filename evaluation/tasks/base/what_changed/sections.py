"""The page "What changed?", its slides, its sheet and its checks."""

from dataclasses import replace
from typing import Any

from ....document import blocks
from ....document.blocks import Content, block
from ....document.checklist import Check, Outcome
from ....document.section import Page, Section, as_the, page_section
from ....document.sheets import Sheet
from ....text.numbers import capital
from .. import advice
from ..over_time import sections as over_time
from ..sheets import fixed_sheet
from ..view import AS_APPROVED, View
from . import wording
from .wording import changes_of


def _applies(view: View) -> bool:
    return view.changes is not None


def _has_no_periods(view: View) -> bool:
    """Otherwise the checks and the review deck are those of the periods, which are set against the approval too."""
    return view.changes is not None and view.tracker is None


_ANSWER: Section[Any] = Section(
    "what-changed",
    "What changed?",
    wording.answer,
    lambda view: changes_of(view).picture,
    lambda view: [wording.result(view), *wording.points(view)],
    applies=_has_no_periods,
    deck="review",
    serves=as_the("answer", "chart"),
    say="Give the answer first, and then the one figure that shows it.",
    questions=lambda _: [("Could this be luck?", wording.HOW_IT_IS_JUDGED)],
)
_FIGURES: Section[Any] = Section(
    "then-and-now",
    "Then and now",
    wording.which_moved,
    wording.table,
    lambda view: [wording.the_rule(view)],
    applies=_applies,
    deck="review",
    serves=lambda view: ("facts",) if view.is_review and not view.tracker else (),
    say="Read down the last column.",
)
OPENING_SLIDES = (_ANSWER, replace(_FIGURES, applies=_has_no_periods, points=lambda _: ()))
CLOSING_SLIDES: tuple[Section[Any], ...] = (
    Section(
        "next-steps",
        "The decision",
        wording.closing,
        points=wording.next_steps,
        applies=_has_no_periods,
        deck="review",
        serves=as_the("decision"),
        say="Ask for the decision, and for an owner and a date for each step.",
    ),
    replace(_FIGURES, applies=lambda view: _applies(view) and view.tracker, appendix=True),
    replace(_FIGURES, name="What changed?", headline=wording.answer, deck="approval", appendix=True),
)
TEXT = replace(_ANSWER, headline=lambda view: f"What changed? {wording.answer(view)}")


def _figures(view: View) -> list[Content]:
    return [
        blocks.table(wording.table(view, is_technical=view.screen.is_analyst), "ps-narrow"),
        block("how_to_read", text=f"Both files are counted in the same way. {wording.HOW_IT_IS_JUDGED}"),
    ]


PAGE: Page[Any] = Page(
    "what_changed",
    "What changed?",
    "compare_arrows",
    "What changed since it was approved?",
    [
        replace(_ANSWER, points=wording.points_and_advice, detail=wording.result, applies=_applies, is_steady=True),
        page_section("then_and_now", wording.which_moved, _figures, wording.the_rule),
    ],
    _applies,
    "saved settings, and a later file with outcomes",
)


def sheet(view: View) -> list[Sheet]:
    if view.changes is None:
        return []
    table = wording.table(view)
    notes = [wording.answer(view), wording.the_rule(view), "No figure here follows the Summary's cells."]
    return [fixed_sheet("What changed", "What changed?", notes, table)]


def _recent_decline(view: View) -> Outcome:
    changes = changes_of(view)
    if changes.status == "worse":
        seen = f"{capital(advice.decline(view))}. {wording.result(view)}".strip()
        return "failed", seen, wording.acting_changes_outcomes(view)
    if changes.status == "too_few":
        return "not_applicable", "This file cannot show whether it is worse than when it was approved."
    return "passed", "It is not shown to be worse than when it was approved."


def _fewer_cases(view: View) -> Outcome:
    fewer = f"fewer {view.words.all_cases} than when it was approved."
    if not changes_of(view).has_fewer_cases:
        return "passed", f"The same scores bring no {fewer}"
    return (
        "failed",
        f"The same scores bring {fewer}",
        "Plan on this file, and check that no outcomes are still to come.",
    )


def _scores_moved(view: View) -> Outcome:
    changes = changes_of(view)
    # Forecasts move with what they forecast, which is no fault while their errors hold.
    if not changes.found.shift.has_moved or (view.task == "regression" and changes.status != "worse"):
        return "passed", wording.scores(view)
    return "failed", wording.scores(view), "Have the analyst find out why."


def _acted_on(view: View) -> Outcome:
    seen = f"{capital(advice.acting(view))}. {advice.because_of_acting(view)}"
    return ("passed", seen) if view.acting == "explains" else ("failed", seen, advice.hold_some_back(view))


def _of_periods(code: str) -> Check:
    return next(check for check in over_time.CHECKS if check.code == code)


CHECKS = (
    replace(_of_periods("recent_decline"), run=_recent_decline, applies=_has_no_periods),
    replace(
        _of_periods("fewer_cases"),
        run=_fewer_cases,
        applies=lambda view: _has_no_periods(view) and changes_of(view).found.chances is not None and not view.acting,
    ),
    replace(_of_periods("scores_moved"), run=_scores_moved, applies=_has_no_periods),
    Check(
        "acted_on",
        "Is the fall in its results the model's doing?",
        "warning",
        _acted_on,
        "acting may have changed these outcomes",
        lambda view: view.acting,
    ),
    Check(
        AS_APPROVED,
        "Does this file show the gain by itself?",
        "note",
        lambda _: ("failed", "This file is too small to show the gain by itself.", "It agrees with the approved one."),
        "",
        lambda view: view.changes and AS_APPROVED in view.decision.reasons,
    ),
)
