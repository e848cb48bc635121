"""The cost questions for several classes and for numbers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ..document.blocks import subheading, table
from ..document.charts import ReportTable
from ..tasks.base.view import View
from ..tasks.multiclass.view import MulticlassView
from ..tasks.regression.view import RegressionView
from . import ui
from .workspace import Workspace


def _boxes(space: Workspace, labels: dict[str, str], usual_currency: str = "") -> None:
    columns = st.columns(3, vertical_alignment="bottom")
    for column, (name, label) in zip(columns, labels.items(), strict=False):
        with column:
            ui.amount_box(space, label, name)
    with columns[len(labels)]:
        ui.word_box(space, "Currency", "currency", max_chars=5, placeholder=usual_currency)


def _for_amounts(space: Workspace, view: RegressionView) -> None:
    labels = {"over_cost": f"Cost of {view.one_unit} too high", "under_cost": f"Cost of {view.one_unit} too low"}
    _boxes(space, labels, view.words.currency)


def _for_classes(space: Workspace, view: MulticlassView) -> None:
    _boxes(space, {"mistake_cost": "Cost of one mix-up", "review_cost": "Cost of one review by a person"})
    names, priced = view.card.names, space.answers.get("mix_up_costs") or {}
    if len(names) < 2:
        return
    ui.show(subheading("Price one kind of mix-up on its own"))
    commonest = view.card.matrix.mix_ups[0] if view.card.matrix.mix_ups else (0, 1)
    real, taken, price = st.columns(3)
    ask = partial(ui.remembered, space.choices, st.selectbox)
    with real:
        actual = ask("When it is really", "really", names[commonest[0]], options=names)
    others = [name for name in names if name != actual]
    with taken:
        usual = names[commonest[1]] if names[commonest[1]] in others else others[0]
        predicted = ask("But is taken for", "taken-for", usual, options=others)

    def apply(cost: float | None) -> None:
        row = {name: each for name, each in (priced.get(actual, {}) | {predicted: cost}).items() if each is not None}
        space.set(mix_up_costs={name: each for name, each in (priced | {actual: row}).items() if each} or None)

    with price:
        ui.number_box("It costs", "mix_up_cost", priced.get(actual, {}).get(predicted), apply, placeholder="The usual")
    if rows := [[real, taken, view.words.price(cost)] for real, row in priced.items() for taken, cost in row.items()]:
        ui.show(table(ReportTable(["Really", "Taken for", "Cost"], rows), "ps-narrow"))


_FORMS: dict[str, Callable[[Workspace, Any], None]] = {"multiclass": _for_classes, "regression": _for_amounts}


def show(space: Workspace, view: View) -> None:
    _FORMS[view.task](space, view)
