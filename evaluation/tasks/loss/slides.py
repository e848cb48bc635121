"""The slides that every task judged by a loss has, around its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...document.blocks import Picture
from ...document.charts import ReportTable, measures_table
from ...document.section import Section, Stakes, as_the
from ...text.numbers import capital
from ..base import faults
from ..base.advice import as_lately, best_model, better_model, limits
from ..base.over_time import sections as over_time
from ..base.slides import DECLINE, closing_slides, which_model
from ..base.stakes import stakes_of
from ..base.what_changed import sections as what_changed
from ..base.wording import weak_spots
from . import charts, earlier, wording
from .costs import gap, hindsight
from .view import LossView

_MOST_CHECKS = 6


def cost_slide(picture: Callable[[Any], Picture | None], own_points: Callable[[Any], Sequence[str]]) -> Section[Any]:
    return Section(
        "cost",
        "What it costs",
        lambda view: wording.money(view)[0],
        picture,
        lambda view: [
            wording.money(view)[1],
            wording.the_models_own(view),
            hindsight(view.bill, view.words),
            *own_points(view),
        ],
        applies=lambda view: view.has_costs,
        serves=as_the("money"),
        formerly=earlier.cost,
        say="Name the assumptions before the amount.",
    )


def verdict_slide(fact_box: Callable[[Any], ReportTable], points: Callable[[Any], Sequence[str]]) -> Section[Any]:
    return Section(
        "recommendation",
        "The verdict",
        wording.opening,
        fact_box,
        lambda view: [view.subject, better_model(view), wording.about_today(view), *points(view)],
        serves=as_the("answer", "facts"),
        formerly=earlier.opening,
        say="Give the answer first. Then read the table by rows: with the model, and without it.",
        questions=lambda view: [("Where is it weak?", weak_spots(view))],
    )


def models_slide(beside: Callable[[Any, Any], Picture]) -> Section[LossView[Any]]:
    """Compare the models. `beside` draws this one, the challenger and no model, unless it is costs that count."""
    return Section(
        "models",
        "The models compared",
        best_model,
        lambda view: (
            beside(view, view.other) if view.challenger and not view.has_costs else charts.comparisons_table(view)
        ),
        lambda view: wording.head_to_head(view) if view.challenger else (),
        applies=lambda view: view.comparisons,
        appendix=True,
    )


def _checks(view: LossView[Any]) -> ReportTable:
    """List the checks that failed, and then the last that passed: the first only ask whether it can be judged."""
    failed, passed = ([each for each in view.checklist if each.status == status] for status in ("failed", "passed"))
    shown = [*failed, *reversed(passed)][:_MOST_CHECKS]
    header = f"{len(shown)} of the {len(failed) + len(passed)} checks" if len(shown) < len(failed + passed) else "Check"
    return ReportTable([header, "Result"], [[each.check.question, each.label] for each in shown], stress=1)


def decision_has_the_money(view: LossView[Any]) -> bool:
    """Whether the last slide says all of it, with no caveat left for a slide of its own."""
    return view.decision.is_use and not (wording.the_models_own(view) or hindsight(view.bill, view.words))


def _stakes(assumed: Callable[[Any], str], view: LossView[Any]) -> Stakes | None:
    bill, words = view.bill, view.words
    if bill is None or not view.decision.is_use:
        return None
    is_measured = bill.cross_fitted is None
    cost = (words.amount(bill.cost), "The cost with the model") if is_measured else None
    saving = capital(gap(bill, words)), f"{'Saved' if is_measured else 'Expected saving'} against {bill.alternative}"
    scope = [as_lately(view), f"for every {words.n_rows(view.card.total)}"]
    return stakes_of(view, cost, saving, bill.saving_range, scope, assumed(view))


_LIMITS: Section[LossView[Any]] = Section(
    "limits",
    "Weak spots and limits",
    limits,
    lambda view: faults.table(view) or _checks(view),
    lambda view: [
        *(view.warnings[:2] or [weak_spots(view)]),
        "The ranges allow for luck, but not for a changing world.",
    ],
    serves=as_the("risks"),
    formerly=earlier.limits,
    say="Raise the weak spots before anyone else does.",
    questions=lambda view: [("Is there anything else?", " ".join(view.warnings[2:]))],
)
_DECISION: Section[LossView[Any]] = Section(
    "decision",
    "The decision",
    wording.decision,
    points=lambda view: [
        "" if view.decision.is_use else " ".join(wording.money(view)).strip(),
        *wording.next_steps(view),
        wording.cause(view) * view.decision.is_use,
    ],
    serves=as_the("decision"),
    formerly=earlier.decision,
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
    applies=lambda view: view.challenger and len(view.comparisons) > 1 and not view.has_costs,
    appendix=True,
)


def whole_story(
    meeting: Sequence[Section[Any]],
    appendix: Sequence[Section[Any]],
    models: Section[Any],
    method: Sequence[tuple[str, str]],
    assumed: Callable[[Any], str] = lambda _: "",
) -> list[Section[Any]]:
    """Put a task's own slides among the shared ones. `assumed` words the costs."""
    decision = replace(_DECISION, stakes=partial(_stakes, assumed))
    return [
        meeting[0],
        *DECLINE,
        *meeting[1:],
        _LIMITS,
        decision,
        *appendix,
        _MEASURES,
        models,
        _PAIRS,
        *closing_slides(method),
    ]


def text_report(meeting: Sequence[Section[Any]]) -> list[Section[Any]]:
    """Read out a task's own slides for the meeting."""
    weak: Section[Any] = Section("limits", "Weak spots", weak_spots, points=lambda view: [view.footnote])
    steps = replace(_DECISION, points=wording.next_steps)
    meeting = [replace(each, on_request=lambda _: False) if each.key == "cost" else each for each in meeting]
    return [*meeting, what_changed.TEXT, over_time.TEXT, weak, which_model(lambda view: view.comparisons), steps]
