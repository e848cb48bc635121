"""A lender's two questions about money: the margin on a good loan, and the loss on a bad one."""

from dataclasses import astuple, replace

import streamlit as st

from ..data.grouping import feature_columns
from ..tasks.binary.analysis.margins import Margins, margins_in
from ..tasks.binary.view import BinaryView
from . import ui
from .workspace import Workspace

_UNFINISHED, _IS_OFF = "margins", "other costs"  # keys of the workspace's choices
_COSTS = ("action_cost", "case_value", "changed_share", "measured_share")


def _in_force(view: BinaryView) -> Margins | None:
    return margins_in(view.predictions.table, view.analysis.settings.money)


def applies(space: Workspace, view: BinaryView) -> bool:
    """Money that was given in another form keeps that form."""
    is_blank = not space.answers.keys() & {*_COSTS, "payoff"}
    return view.words.turns_away and not space.choices.get(_IS_OFF) and (is_blank or _in_force(view) is not None)


def switch(space: Workspace, view: BinaryView) -> None:
    def turn(on: bool) -> None:
        space.choices[_IS_OFF] = not on
        if on and _in_force(view) is None:
            space.set(payoff=None, **dict.fromkeys(_COSTS))

    ui.bound(st.toggle, "Give a margin and a loss", "use_margins", applies(space, view), turn)


def show(space: Workspace, view: BinaryView) -> None:
    words, table = view.words, view.predictions.table
    given: Margins = _in_force(view) or space.choices.get(_UNFINISHED, Margins(0, 0, None))
    unit, times = (" (%)", 100) if given.column else ("", 1)

    def keep(new: Margins) -> None:
        """Money waits for both answers, since no figure is ever assumed."""
        is_whole = all(astuple(new)[:2])
        space.set(payoff=new.payoff if is_whole else None)
        space.choices[_UNFINISHED] = Margins(0, 0, new.column) if is_whole else new

    def box(label: str, name: str) -> None:
        def apply(typed: float | None) -> None:
            value = float(f"{(typed or 0) / times:.15g}")
            keep(replace(given, margin=value) if name == "margin" else replace(given, loss=value))

        ui.number_box(label + unit, name, float(f"{getattr(given, name) * times:.15g}") or None, apply)

    def choose(column: str | None) -> None:
        """An amount for each loan means nothing as a share, nor a share as an amount."""
        keep(replace(given, column=column) if column and given.column else Margins(0, 0, column))

    def numbers() -> list[str]:
        return [name for name in feature_columns(view.predictions) if table.sample.column(name).kind == "number"]

    amount, margin, loss, currency = st.columns([1, 1, 1, 0.5], vertical_alignment="bottom")
    with amount:
        offered = dict.fromkeys([*view.memo.get("amount columns", None, numbers), *filter(None, [given.column])])
        label, same = "Column with the amount", "None: all are the same"
        ui.choice_box(label, "margin_column", given.column, choose, list(offered), placeholder=same)
    with margin:
        box(f"Margin on a good {words.row}", "margin")
    with loss:
        box(f"Loss on one {words.case}", "loss")
    with currency:
        ui.word_box(space, "Currency", "currency", max_chars=5)
