"""The controls for gaps between groups of people: which columns, and what being listed does to a person."""

import streamlit as st

from ..data.grouping import feature_columns
from ..tasks.binary.gaps import found
from ..tasks.binary.view import BinaryView
from . import ui
from .session import workspace

_EFFECTS = {"helps": "Helps, as an offer does", "harms": "Harms, as a refusal does"}


def show(view: BinaryView) -> None:
    space, counts = workspace(), found.counts(view)
    chosen = list(counts.groupings)
    columns = list(dict.fromkeys([*chosen, *feature_columns(view.predictions)]))
    left, right = st.columns(2, gap="large")
    with left:
        look = {"options": columns, "placeholder": "Choose a column, such as sex or age", "select_all": False}
        ui.bound(st.multiselect, "Groups of people", "protected", chosen, space.setter("protected"), **look)
    if chosen:
        with right:
            ui.bound(
                st.radio,
                "Does being on the list help a person, or harm them?",
                "being_listed",
                found.effect(view),
                space.setter("being_listed"),
                options=list(_EFFECTS),
                format_func=_EFFECTS.get,
                index=None,
                horizontal=True,
                help="If it helps, the error that hurts is to be missed. If it harms, it is to be wrongly listed.",
            )
