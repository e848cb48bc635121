"""The page "Over time", the review deck, and the checks."""

from dataclasses import replace
from functools import partial
from typing import Any

from ....document import blocks
from ....document.blocks import Content, Live, block
from ....document.checklist import Check, Outcome
from ....document.section import Page, Section, as_the, page_section
from ....text.numbers import capital
from .. import advice
from ..view import View
from . import pictures, wording
from .wording import CLEARLY_OVER, tracker_of

_BADGES = {"steady": "passed", "worse": "worse", "waiting": "not_applicable", "too_few": "too_few"}


def _is_tracked(view: View) -> bool:
    return view.tracker is not None


def _hidden(view: View) -> str:
    tracker = tracker_of(view)
    is_hidden = not all(map(tracker.may_show, tracker.track.complete))
    return "Results are left blank where they could give single rows away." if is_hidden else ""


def _cut_short(view: View, most: int) -> str:
    track = tracker_of(view).track
    return f"These are the latest {most} of {len(track.periods)} {track.calendar.every}s." * (len(track.periods) > most)


def _page(view: View) -> list[Content]:
    tracker, most = tracker_of(view), pictures.MOST_ON_A_PAGE

    def chart(there: View, which: int) -> Content:
        return pictures.small_chart(there, tracker_of(there).gauges[which])

    charts = [Live(partial(chart, which=which), "figure") for which in range(len(tracker.gauges))]
    points = blocks.live_points(lambda there: [*wording.in_brief(there)[1:], wording.what_next(there)])
    return [
        block("period_charts", charts=charts, key=pictures.key(view)),
        blocks.paragraph(lambda there: f"{tracker_of(there).basis} {_cut_short(there, most)}".strip(), "ps-small"),
        block("how_to_read", text=f"{wording.how_periods_are_judged(view)} The thin lines are plausible ranges."),
        points,
        Live(_table),
    ]


def _table(view: View) -> Content:
    badges = [_BADGES[each.status] for each in pictures.latest(view, pictures.MOST_ON_A_PAGE)]
    return blocks.table(pictures.table(view, pictures.MOST_ON_A_PAGE, with_ranges=True), "", badges)


def page(has_slider: bool) -> Page[Any]:
    section = page_section("over_time", wording.answer, _page, wording.lately, has_slider=has_slider)
    needs = "a date of scoring, with rows from two periods or more"
    sections = [
        replace(section, is_steady=not has_slider),
        page_section("by_period", "Look at longer or shorter periods", lambda _: []),
    ]
    return Page("over_time", "Over time", "timeline", "Is it still working?", sections, _is_tracked, needs)


_BY_PERIOD: Section[Any] = Section(
    "periods",
    "Period by period",
    wording.results,
    lambda view: pictures.table(view, pictures.MOST_ON_A_SLIDE),
    lambda view: [_cut_short(view, pictures.MOST_ON_A_SLIDE), _hidden(view), tracker_of(view).departure],
    applies=_is_tracked,
    appendix=True,
)
SLIDES: tuple[Section[Any], ...] = (
    Section(
        "still-working",
        "Is it still working?",
        wording.answer,
        lambda view: pictures.bars(view, 1),
        lambda view: [wording.lately(view), *tracker_of(view).remarks, wording.dips(view), _hidden(view)],
        applies=_is_tracked,
        deck="review",
        serves=as_the("answer", "chart"),
        say="Give the answer first. Bars go up and down by luck, so speak only of those that are marked.",
        questions=lambda view: [("Could this be luck?", wording.how_periods_are_judged(view))],
    ),
    Section(
        "workload",
        "The workload",
        wording.workload,
        lambda view: pictures.bars(view, 0),
        lambda view: [wording.scores(view), wording.columns(view), wording.waiting(view)],
        applies=_is_tracked,
        deck="review",
        serves=as_the("outlook"),
        say="This needs no outcomes, so it is the earliest sign of trouble.",
    ),
    replace(_BY_PERIOD, appendix=False, deck="review", serves=as_the("facts"), say="Read down the second column."),
    Section(
        "next-steps",
        "The decision",
        wording.closing,
        points=wording.next_steps,
        applies=_is_tracked,
        deck="review",
        serves=as_the("decision"),
        say="Ask for the decision, and for an owner and a date for each step.",
    ),
    _BY_PERIOD,
)
TEXT: Section[Any] = Section(
    "over-time",
    "Over time",
    lambda view: f"Is it still working? {wording.answer(view)}",
    points=wording.in_brief,
    applies=_is_tracked,
)


def _recent_decline(view: View) -> Outcome:
    track = tracker_of(view).track
    if view.acting:
        return "not_applicable", wording.answer(view)
    if track.declines.ongoing or "recent_decline" in view.decision.doubts:
        seen = f"{capital(advice.decline(view))}. {wording.lately(view)}"
        return "failed", seen.strip(), "Figures for the whole file overstate what it does now."
    if len(track.complete) < 2 - track.is_against_approved:
        return "not_applicable", wording.answer(view)
    return "passed", f"No recent decline shows. {wording.dips(view)}".strip()


def _fewer_cases(view: View) -> Outcome:
    track = tracker_of(view).track
    if not track.fewer_cases.ongoing:
        return "passed", f"The same scores bring no fewer {view.words.all_cases} than before."
    seen = f"The same scores bring fewer {view.words.all_cases} {advice.when(view, track.fewer_cases.ongoing)}."
    return "failed", seen, "Expect less than the whole file suggests, and check that no outcomes are still to come."


def _scores_moved(view: View) -> Outcome:
    latest = tracker_of(view).track.periods[-1]
    # Forecasts move with what they forecast, which is no fault while their errors hold.
    if not latest.scores_moved or (view.task == "regression" and latest.status in ("steady", "too_few")):
        return "passed", wording.scores(view)
    return "failed", f"{wording.scores(view)} {wording.columns(view)}".strip(), "Have the analyst find out why."


def _within_capacity(view: View) -> Outcome:
    tracker = tracker_of(view)
    if not tracker.is_over_capacity(tracker.track.periods[-1].code, CLEARLY_OVER):
        return "passed", wording.workload(view)
    return "failed", wording.workload(view), "Work it from the top, or add capacity."


def _has_capacity(view: View) -> bool:
    return view.tracker is not None and view.tracker.capacity(view.tracker.track.periods[-1].code) is not None


CHECKS = (
    Check(
        "recent_decline", "Does it work as well as it did?", "problem", _recent_decline, "it has got worse", _is_tracked
    ),
    Check(
        "fewer_cases",
        "Does a score still mean what it did?",
        "warning",
        _fewer_cases,
        "its scores mean less than they did",
        lambda view: view.MAKES_A_LIST and _is_tracked(view) and not view.acting,
    ),
    Check("scores_moved", "Is its output as it was?", "warning", _scores_moved, "its scores have moved", _is_tracked),
    Check(
        "over_capacity",
        "Does the latest list fit?",
        "warning",
        _within_capacity,
        "the latest list is too long",
        _has_capacity,
    ),
)
