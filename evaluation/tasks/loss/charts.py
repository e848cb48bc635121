"""Tables of groups and of models, for any task judged by a loss."""

from collections.abc import Sequence
from typing import Any

from ...document.charts import Cell, ReportTable, defined, p_value_cell
from ...stats.group_losses import GroupLoss
from ...stats.groups import Group
from ...text.numbers import capital, count, percent
from ..base import faults
from ..base.advice import ANSWERS
from .view import LossView

_FIGURES = {
    "lean": "Average lean",
    "relative_error": "Miss as a share",
    "expected_loss": "Expected when as sure",
    "baseline_loss": "With no model",
}


def groups_table(view: LossView[Any], groups: Sequence[Group[GroupLoss]], *, technical: bool = False) -> ReportTable:
    names = [name for name in _FIGURES if any(group.figures.get(name) is not None for group in groups)]
    rows: list[list[Cell]] = [
        [
            view.words.names.group(group.column, group.group),
            faults.label(view, group),
            count.cell(group.summary.row_count),
            *map(view.spell_loss.cell, (group.value, group.elsewhere)),
            *((percent if name == "relative_error" else view.spell_loss).cell(group.figures[name]) for name in names),
            *(["" if group.adjusted_p is None else p_value_cell(group.adjusted_p)] if technical else []),
        ]
        for group in groups
    ]
    column = view.words.names.column(groups[0].column)
    header = [column, "Verdict", capital(view.words.all_rows), view.LOSS_NAME, "Elsewhere"]
    return ReportTable([*header, *(_FIGURES[name] for name in names), *["Holm p"] * technical], rows, stress=3)


def side_by_side(view: LossView[Any]) -> ReportTable:
    """Join each model's column of its fact box, the column for working without one, and the advice."""
    views = view.every_model()
    boxes = [other.SLIDES[0].picture(other) for other in views]
    grids = [box for box in boxes if isinstance(box, ReportTable)]
    names = view.predictions.model_names
    own = names.index(view.model.name)
    rows: list[list[Cell]] = [
        [row[own][0], *(each[1] for each in row), *row[own][2:]]
        for row in zip(*(grid.rows for grid in grids), strict=True)
    ]
    without = grids[own].header[2:]
    rows.append(["Use it?", *(ANSWERS[other.decision.advice][0] for other in views), *[""] * len(without)])
    return ReportTable([grids[own].header[0], *names, *without], rows, stress=1 + own)


def models_table(view: LossView[Any]) -> ReportTable:
    views, names = view.every_model(), view.predictions.model_names
    if todays := views[names.index(view.model.name)].todays:
        views, names = [*views, todays], [*names, view.heading_of("today")]
    rows: list[list[Cell]] = [
        [each.name, *(defined(each.compute(other), each.spell) for other in views)] for each in view.measures
    ]
    return ReportTable(["Measure", *names], rows)


def comparisons_table(view: LossView[Any], *, technical: bool = False) -> ReportTable:
    measure, spell = view.LOSS_NAME, view.spell_loss
    if view.has_costs:
        measure, spell = f"Cost for each {view.words.row}", view.words.price
    rows: list[list[Cell]] = [
        [
            " against ".join(each.names),
            " against ".join(map(spell, each.pair.plain_losses)),
            each.winner or "Too close to call",
            *(p_value_cell(p) for p in (each.pair.p_value, each.adjusted_p) if technical and p is not None),
        ]
        for each in view.comparisons
    ]
    return ReportTable(
        ["Pair", measure, "Better", *(["Paired t-test p", "Holm p"] if technical else [])], rows, stress=2
    )
