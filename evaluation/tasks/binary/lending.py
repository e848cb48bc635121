"""The slides, sheets and controls of a credit committee, wherever the list is of those turned away."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...document.section import Question, Section, always, as_the
from ...document.sheets import Sheet
from ...options import values
from ...stats.cut_offs import CutOff
from ...text.numbers import capital, percent
from ..base import faults
from ..base.sheets import fixed_sheet
from ..base.view import NumberBox, Slider
from ..base.wording import weak_spots
from . import books
from .charts import approvals as charts
from .view import BinaryView
from .wording import approvals, declined, departures

GOALS = ("rest", "rest_share", "bad_rate")  # what the slider's boxes and its goal ask for
NEED_DIRECTION = ("uneven_impact", "accuracy_near_baseline")  # checks of a list that may be upside down


def ranks(view: BinaryView) -> bool:
    return view.words.turns_away and view.card.can_rank and not view.asks_direction


def has_swaps(view: BinaryView) -> bool:
    return view.words.turns_away and not view.asks_direction and any(books.swaps(view))


def swap_points(view: BinaryView) -> list[str]:
    return [approvals.what_a_swap_is(view), declined.have_no_outcomes(view), approvals.swap_break_even(view)]


def _the_declined(view: BinaryView) -> list[Question]:
    return [(declined.asked(view), " ".join(filter(None, declined.in_full(view))))]


SLIDES: tuple[Section[BinaryView], ...] = (
    Section(
        "approvals",
        "Approval rate and bad rate",
        approvals.the_curve,
        charts.curve,
        lambda view: declined.in_full(view)[:2] if view.unseen else [approvals.score_rule(view), approvals.gini(view)],
        applies=ranks,
        serves=as_the("chart"),
        say="Moving right approves more, and takes on more risk. A point above the line is beaten by the model.",
        questions=_the_declined,
    ),
    Section(
        "swap",
        "The swap set",
        approvals.swap_set,
        charts.swap_set,
        swap_points,
        applies=has_swaps,
        say="Everybody else gets the same answer either way. The case rests on these two groups alone.",
        questions=lambda view: [("Could this be luck?", approvals.against_today(view))],
    ),
    Section(
        "bands",
        "Bands of score",
        approvals.band_range,
        charts.bands,
        applies=ranks,
        on_request=always,
        say="Read down to where you would cut: the last three columns describe all who are above that line.",
        questions=lambda view: [("What is the Gini?", approvals.gini(view))],
    ),
)


def _take_care(view: BinaryView) -> str:
    return f"Take care: {view.worries}." if view.decision.is_use and view.worries else ""


def _limits(view: BinaryView, points: Sequence[str]) -> list[str]:
    """Leave out the figures that the slide's table gives, and add what no other slide has."""
    if len(view.weaker_groups) == 1:
        briefly = f"The model {faults.claim(view, view.weaker_groups[0])}: ask the analyst to find the cause."
        points = [briefly if each.startswith(weak_spots(view)) else each for each in points]
    is_said = view.unseen or has_swaps(view) or declined.filled_in(view)
    return [*points, "" if is_said else declined.have_no_outcomes(view)]


def reworded(section: Section[BinaryView], view: BinaryView) -> Section[BinaryView]:
    """Give one of the usual slides a lender's name and notes. Its sentences choose their own form."""
    words = view.words
    changes: dict[str, dict[str, Any]] = {
        "rarity": {"say": "This is the bad rate with no model. Every later figure is measured against it."},
        "recommendation": {"points": lambda there: [*section.points(there), _take_care(there)]},
        "chance": {  # the bands say the same
            "appendix": True,
            "points": lambda there: [*section.points(there), departures.of_the_tenths(there)],
        },
        "limits": {"points": lambda there: _limits(there, section.points(there))},
        "hits": {
            "name": "The two kinds of mistake",
            "say": f"A stricter cut-off keeps out more {words.all_cases}, and more good {words.all_rows} with them.",
        },
        "who": {
            "name": f"Who is {words.declined}",
            "say": f"Read each row across. It says who is {words.declined}, and not what the model went by.",
        },
        "workloads": {
            "name": "Three cut-offs",
            "say": "The cut-off is a choice of risk, and it is the room's to make. Compare the columns.",
            "questions": lambda there: [(f"Who is {words.approved}?", approvals.score_rule(there))],
        },
        "decision": {"questions": _the_declined},
    }

    def formerly(there: BinaryView) -> list[str]:
        """Keep an edit that was made while the headline spoke of the list."""
        listed = replace(there, words=replace(there.words, list_is="picked"))
        return [*section.formerly(there), section.headline(listed), *section.formerly(listed)]

    return section if section in SLIDES else replace(section, formerly=formerly, **changes.get(section.key, {}))


def while_asking(sections: Sequence[Section[BinaryView]]) -> list[Section[BinaryView]]:
    """Until it is known which way the score runs, whatever is said of the list may be the opposite of the truth."""
    asking = {"picture": lambda _: None, "points": lambda view: [declined.remedy(view)], "questions": lambda _: ()}
    changes: dict[str, dict[str, Any]] = {"recommendation": asking | {"say": "Settle this first."}, "rarity": {}}
    return [replace(each, **changes.get(each.key, {})) for each in sections if each.key in changes or each.appendix]


def sheets(view: BinaryView) -> list[Sheet]:
    def sheet(section: Section[BinaryView], name: str) -> Sheet:
        picture = section.picture(view)
        assert picture is not None
        return fixed_sheet(name, section.name, [section.headline(view)], picture.table)

    names = {"swap": "Swap set", "bands": "Bands"}
    return [sheet(each, names[each.key]) for each in SLIDES if each.key in names and each.applies(view)]


def slider(view: BinaryView, of_the_list: Slider) -> Slider:
    words, measure = view.words, "expected loss" if view.is_by_worth else "score"
    side = "above" if view.counts.lower_is_likelier else "under"
    boxes = (
        NumberBox("rest", capital(words.approve), "", f"Number {words.approved}"),
        NumberBox("rest_share", "or", "%", f"Percent {words.approved}"),
        NumberBox("score", f"or {measure} {side}", "", f"{capital(measure)} at the cut-off"),
    )
    return replace(of_the_list, boxes=boxes)


def boxes(view: BinaryView) -> dict[str, str]:
    rest = values.cut_off_boxes(view.tally.unlisted, view.cells.unlisted / view.cells.total, view.threshold)
    return {"rest": rest["count"], "rest_share": rest["share"], "score": rest["score"]}


def ask(view: BinaryView, kind: str, value: float) -> tuple[dict[str, Any], str]:
    """Turn one of `GOALS` into the length of the list."""
    counts = view.counts
    if kind == "bad_rate":
        position = books.loosest_within(view, CutOff("share", value / 100).value)
        if position is None:
            return {}, f"No cut-off is shown to keep the bad rate to {percent(value / 100)}, so it has not moved."
        return values.cut_off_options(CutOff("count", float(counts.listed[position])), counts), ""
    wanted = CutOff("count", value).value if kind == "rest" else CutOff("share", value / 100).value * counts.total
    cut_off = CutOff("count", max(round(counts.total - wanted, 9), 0))
    return values.cut_off_options(cut_off, counts), approvals.short_of(view.at(cut_off.position(counts)), wanted)
