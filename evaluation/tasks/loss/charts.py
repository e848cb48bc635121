"""Tables of groups and of models, for any task judged by a loss."""

from collections.abc import Sequence
from typing import Any

from ...document.charts import Cell, ReportTable, defined, p_value_cell
from ...stats.group_losses import GroupLoss
from ...stats.groups import Group
from ...text.numbers import capital, count, percent
from ..base import faults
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
            group.group,
            faults.label(group),
            count.cell(group.summary.row_count),
            *map(view.spell_loss.cell, (group.value, group.elsewhere)),
            *((percent if name == "relative_error" else view.spell_loss).cell(group.figures[name]) for name in names),
            *(["" if group.adjusted_p is None else p_value_cell(group.adjusted_p)] if technical else []),
        ]
        for group in groups
    ]
    header = [groups[0].column, "Verdict", capital(view.words.all_rows), view.LOSS_NAME, "Elsewhere"]
    return ReportTable([*header, *(_FIGURES[name] for name in names), *["Holm p"] * technical], rows, stress=3)


def side_by_side(view: LossView[Any]) -> ReportTable:
    """Join each model's column of its fact box, and the column for no model."""
    boxes = [other.SLIDES[0].picture(other) for other in view.every_model()]
    grids = [box for box in boxes if isinstance(box, ReportTable)]
    names = view.predictions.model_names
    rows = [
        [own[0][0], *(row[1] for row in own), own[0][2]] for own in zip(*(grid.rows for grid in grids), strict=True)
    ]
    header = [grids[0].header[0], *names, grids[0].header[2]]
    return ReportTable(header, rows, stress=1 + names.index(view.model.name))


def models_table(view: LossView[Any]) -> ReportTable:
    views = view.every_model()
    rows: list[list[Cell]] = [
        [each.name, *(defined(each.compute(other), each.spell) for other in views)] for each in view.measures
    ]
    return ReportTable(["Measure", *(other.model.name for other in views)], rows)


def comparisons_table(view: LossView[Any], *, technical: bool = False) -> ReportTable:
    rows: list[list[Cell]] = [
        [
            " against ".join(each.names),
            " against ".join(map(view.spell_loss, each.pair.plain_losses)),
            each.winner or "Too close to call",
            *(p_value_cell(p) for p in (each.pair.p_value, each.adjusted_p) if technical and p is not None),
        ]
        for each in view.comparisons
    ]
    return ReportTable(
        ["Pair", view.LOSS_NAME, "Better", *(["Paired t-test p", "Holm p"] if technical else [])], rows, stress=2
    )
