"""The slides that every task judged by a loss has, around its own."""

from collections.abc import Callable, Sequence
from typing import Any

from ...document.blocks import Picture
from ...document.charts import ReportTable, measures_table
from ...document.section import Section
from ..base import faults
from ..base.advice import best_model, limits
from ..base.slides import closing_slides, which_model
from ..base.wording import weak_spots
from . import charts, costs, wording
from .view import LossView


def cost_slide(picture: Callable[[Any], Picture | None], own_points: Callable[[Any], Sequence[str]]) -> Section[Any]:
    return Section(
        "cost",
        "What it costs",
        lambda view: costs.headline(view.bill, view.words),
        picture,
        lambda view: [costs.how_sure(view.bill, view.words), *own_points(view)],
        applies=lambda view: view.has_costs,
        say="Name the assumptions before the amount.",
    )


def verdict_slide(fact_box: Callable[[Any], ReportTable], points: Callable[[Any], Sequence[str]]) -> Section[Any]:
    return Section(
        "recommendation",
        "The verdict",
        wording.opening,
        fact_box,
        lambda view: [view.subject, *points(view)],
        say="Give the answer first. Then read the table by rows: with the model, and without it.",
        questions=lambda view: [("Where is it weak?", weak_spots(view))],
    )


def models_slide(beside: Callable[[Any, Any], Picture]) -> Section[LossView[Any]]:
    """Compare the models. `beside` draws this one, the challenger and no model."""
    return Section(
        "models",
        "The models compared",
        best_model,
        lambda view: beside(view, view.other) if view.challenger else charts.comparisons_table(view),
        lambda view: wording.head_to_head(view) if view.challenger else (),
        applies=lambda view: view.comparisons,
        appendix=True,
    )


_LIMITS: Section[LossView[Any]] = Section(
    "limits",
    "Weak spots and limits",
    limits,
    faults.table,
    lambda view: [
        *(view.warnings[:2] or [weak_spots(view)]),
        "The ranges allow for luck, but not for a changing world.",
    ],
    say="Raise the weak spots before anyone else does.",
    questions=lambda view: [("Is there anything else?", " ".join(view.warnings[2:]))],
)
_DECISION: Section[LossView[Any]] = Section(
    "decision",
    "The decision",
    wording.decision,
    points=wording.next_steps,
    say="Ask for the decision, and for an owner and a date for the next step.",
)
_MEASURES: Section[LossView[Any]] = Section(
    "measures",
    "The measures",
    lambda view: f"Every measure, beside {view.NO_MODEL}.",
    lambda view: measures_table(view, view.measures),
    appendix=True,
)
_PAIRS: Section[LossView[Any]] = Section(
    "pairs",
    "Each pair",
    lambda _: "Each pair, on what both have judged.",
    charts.comparisons_table,
    applies=lambda view: view.challenger and len(view.comparisons) > 1,
    appendix=True,
)


def whole_story(
    meeting: Sequence[Section[Any]],
    appendix: Sequence[Section[Any]],
    models: Section[Any],
    method: Sequence[tuple[str, str]],
) -> list[Section[Any]]:
    """Put a task's own slides among the shared ones."""
    return [*meeting, _LIMITS, _DECISION, *appendix, _MEASURES, models, _PAIRS, *closing_slides(method)]


def text_report(meeting: Sequence[Section[Any]]) -> list[Section[Any]]:
    """Read out a task's own slides for the meeting."""
    weak: Section[Any] = Section("limits", "Weak spots", weak_spots, points=lambda view: [view.footnote])
    return [*meeting, weak, which_model(lambda view: view.comparisons)]
