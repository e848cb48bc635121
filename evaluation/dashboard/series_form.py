"""The controls of a forecast: what its series are, how far ahead it was made, and which series to draw."""

import streamlit as st

from ..data.todays_method import as_read
from ..data.with_series import without_series
from ..options import applying
from ..tasks.base.view import View
from ..tasks.regression.forecast import names
from ..tasks.regression.forecast.view import ForecastView
from . import ui
from .workspace import Workspace

_MOST_TO_PICK = 1000


def settings(space: Workspace, view: View, page: str) -> None:
    """Make the pop-over, for any predicted numbers that have a date. Boxes that two pages shared would open blank."""
    if view.task != "regression" or view.model.timeline is None:
        return
    whole, series = without_series(as_read(view.predictions)), view.series if isinstance(view, ForecastView) else None
    given = space.answers.get("series")
    is_on, key = given is None or bool(applying.names(given)), series.key if series else applying.names(given)
    columns = [name for name in whole.table.columns if name not in (whole.actual, *whole.roles.score)]
    with ui.popover("Series and horizon", key=f"{page}-more-series"):
        turn = lambda on: space.set(series=None if on else "", horizon=None)  # noqa: E731
        ui.bound(st.toggle, "Compare it with repeating the past", f"{page}-is-series", is_on, turn)
        if not is_on:
            return
        choose = lambda chosen: space.set(series=chosen or None)  # noqa: E731
        hint = "Such as the product and the store. Each series has one row for each date."
        label = "What tells the series apart"
        ui.bound(
            st.multiselect,
            label,
            f"{page}-series",
            list(key),
            choose,
            options=columns,
            placeholder="Nothing",
            help=hint,
        )
        if series is None:
            st.caption("No series were recognised.")
            return
        if isinstance(series.horizon, int):
            ahead = lambda steps: space.set(horizon=None if steps is None else round(steps))  # noqa: E731
            label = f"How many {names.step(series)}s ahead each forecast was made"
            ui.number_box(label, f"{page}-horizon", series.horizon, ahead, min_value=1.0)
        label, by_column = "The column with each row's horizon, or the date it was made", space.setter("horizon")
        choose_column = lambda name: by_column(name or 1)  # noqa: E731
        ui.choice_box(label, f"{page}-horizon-column", series.horizon_column, choose_column, columns)


def pick_a_series(space: Workspace, view: ForecastView) -> None:
    results = view.results[:_MOST_TO_PICK]
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(results) > 1:
            named = dict(zip((each.code for each in results), view.names_of(results), strict=True))
            ui.choice_box(
                f"The {names.one(view.series)} to draw",
                "drawn-series",
                view.picked and view.picked.code,
                lambda code: space.choices.update(series=code),
                list(named),
                format_func=named.get,
                placeholder=f"All {names.several(view.series)} together",
                label_visibility="collapsed",
                width=300,
            )
        settings(space, view, "forecast")
