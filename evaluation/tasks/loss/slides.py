"""The slides that every graded task has, around its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...document import checklist
from ...document.charts import Grid, measures_table
from ...stats.groups import Group
from ...stats.losses import FEWEST_FOR_VERDICT, GroupLoss
from ...text import numbers
from ...text.numbers import capital, count
from ...text.sentences import GROUP_LABELS
from ..base.slides import CLOSING_KEYS, closing_slides
from ..base.story import Picture, Section
from . import costs, wording
from .view import LossView

SLIDES = ("recommendation", "limits", "decision", "measures", "models", "pairs", *CLOSING_KEYS)
_MOST_GROUPS = 6
At = LossView[Any]


def dearer(view: At) -> str:
    """A model can predict well and still not pay."""
    bill = view.bill
    return f"{view.how_used}, it costs more than {bill.alternative}" if bill and bill.saving < 0 else ""


def opening(view: At) -> str:
    if view.verdict == "better":
        return (
            f"{capital(dearer(view))}." if dearer(view) else f"The model beats {view.NO_MODEL}: {view.in_a_nutshell}."
        )
    if len(view.card.loss) < FEWEST_FOR_VERDICT:
        return f"Don't use this model yet: we cannot tell from only {view.words.n_rows(len(view.card.loss))}."
    why = "it is worse than" if view.verdict == "worse" else "we cannot tell whether it is better than"
    return f"Don't use this model yet: {why} {view.NO_MODEL}."


def cost_slide(picture: Callable[[Any], Picture | None], own_points: Callable[[Any], Sequence[str]]) -> Section[Any]:
    return Section(
        "cost",
        "What it costs",
        lambda view: costs.headline(view.bill, view.words),
        picture,
        lambda view: [costs.how_sure(view.bill, view.words), *own_points(view)],
        say="Name the assumptions before the amount.",
    )


def groups_table(view: At, groups: Sequence[Group[GroupLoss]], *, named: bool = False, technical: bool = False) -> Grid:
    header = [
        "Where" if named else groups[0].column,
        "Verdict",
        capital(view.words.all_rows),
        view.LOSS_NAME,
        "Elsewhere",
    ]
    rows = [
        [
            f"{group.column} is “{group.group}”" if named else group.group,
            GROUP_LABELS[group.status],
            count(group.summary.row_count),
            *("" if loss is None else view.spell_loss(loss) for loss in (group.value, group.elsewhere)),
            *(["" if group.adjusted_p is None else numbers.p_value(group.adjusted_p)] if technical else []),
        ]
        for group in groups
    ]
    return Grid([*header, *(["Holm p"] if technical else [])], rows, stress=3)


def side_by_side(view: At) -> Grid:
    """Each model's column of its fact box, and the column for no model."""
    boxes = [other.sections()[0].picture(other) for other in view.every_model()]
    grids = [box for box in boxes if isinstance(box, Grid)]
    names = [model.name for model in view.predictions.models]
    rows = [
        [own[0][0], *(row[1] for row in own), own[0][2]] for own in zip(*(grid.rows for grid in grids), strict=True)
    ]
    header = [grids[0].header[0], *names, grids[0].header[2]]
    return Grid(header, rows, stress=1 + names.index(view.model.name))


def models_table(view: At) -> Grid:
    views = view.every_model()
    rows = [[measure.name, *(measure.figure(other) for other in views)] for measure in view.measures]
    return Grid(["Measure", *(other.model.name for other in views)], rows)


def comparisons_table(view: At, *, technical: bool = False) -> Grid:
    rows = [
        [
            " against ".join(each.names),
            " against ".join(map(view.spell_loss, each.pair.plain_losses)),
            each.winner or "Too close to call",
            *(numbers.p_value(p) for p in (each.pair.p_value, each.adjusted_p) if technical and p is not None),
        ]
        for each in view.comparisons
    ]
    return Grid(
        ["Pair", view.LOSS_NAME, "Better", *(["Paired t-test p", "Holm p"] if technical else [])], rows, stress=2
    )


def warnings(view: At) -> list[str]:
    return checklist.shareable_warnings(view.predictions, view.checklist())


def limits(view: At) -> str:
    if view.verdict != "better":
        return view.answer
    worries = checklist.worries_in(view.predictions, view.checklist())
    return f"The model beats {view.NO_MODEL}, {f'but {worries}' if worries else 'and no check raised a warning'}."


def _weakest(view: At) -> Grid | None:
    weaker = [group for group in wording.weaker_groups(view) if group in view.shown_groups][:_MOST_GROUPS]
    return groups_table(view, weaker, named=True) if weaker else None


def _decision(view: At) -> str:
    if view.verdict != "better":
        return "Hold off for now."
    return f"Hold off for now: {dearer(view)}." if dearer(view) else "Use the model, starting with a trial."


def _comparison_slides(start: At) -> list[Section[At]]:
    comparison = start.closest_comparison
    if comparison is None:
        return (
            [Section("models", "The models compared", wording.best_model, comparisons_table)]
            if start.comparisons
            else []
        )
    closest: Section[At] = Section(
        "models",
        "The models compared",
        wording.best_model,
        lambda view: view.beside(view.rival_in(comparison)),
        lambda view: wording.head_to_head(view, comparison),
    )
    pairs: Section[At] = Section(
        "pairs", "Each pair", lambda _: "Each pair, on what both have judged.", comparisons_table
    )
    return [closest, pairs] if len(start.comparisons) > 1 else [closest]


def _next_steps(view: At) -> list[str]:
    if view.verdict == "better" and dearer(view):
        return ["Check the costs, and whether another way of using the model pays.", "Carry on as today until then."]
    if view.verdict == "better":
        return [
            f"Run it beside today's way of working on new {view.words.all_rows}, and compare the two.",
            "This file shows how well the model predicts. It does not show that using it changes any outcome.",
        ]
    first = (
        "Check that the predictions belong to this outcome."
        if view.verdict == "worse"
        else f"Test it on more {view.words.all_rows}."
    )
    return [first, "Carry on as today until then."]


def around(
    start: At,
    fact_box: Callable[[Any], Grid],
    points: Callable[[Any], Sequence[str]],
    own: Sequence[Section[Any]],
    method: Sequence[tuple[str, str]],
) -> list[Section[Any]]:
    """A task's whole story. Its `own` beats go in the meeting or the appendix, as each says."""
    first = Section(
        "recommendation",
        "The verdict",
        opening,
        fact_box,
        lambda view: [view.subject, *points(view)],
        say="Give the answer first. Then read the table by rows: with the model, and without it.",
        questions=lambda view: [("Where is it weak?", wording.weak_spots(view))],
    )
    last: list[Section[At]] = [
        Section(
            "limits",
            "Weak spots and limits",
            limits,
            _weakest,
            lambda view: [
                *(warnings(view)[:2] or [wording.weak_spots(view)]),
                "The ranges allow for luck, but not for a changing world.",
            ],
            say="Raise the weak spots before anyone else does.",
            questions=lambda view: [("Is there anything else?", " ".join(warnings(view)[2:]))],
        ),
        Section(
            "decision",
            "The decision",
            _decision,
            lambda _: None,
            _next_steps,
            say="Ask for the decision, and for an owner and a date for the next step.",
        ),
    ]
    appendix: list[Section[At]] = [
        Section(
            "measures",
            "The measures",
            lambda view: f"Every measure, beside {view.NO_MODEL}.",
            lambda view: measures_table(view, view.measures),
        ),
        *_comparison_slides(start),
    ]
    meeting, technical = (
        [section for section in own if not section.appendix],
        [section for section in own if section.appendix],
    )
    return [
        first,
        *meeting,
        *last,
        *technical,
        *(replace(section, appendix=True) for section in appendix),
        *closing_slides(method),
    ]
