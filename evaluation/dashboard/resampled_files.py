"""The lab's two files, as CSV or Parquet."""

import streamlit as st

from ..features.resampling.lab import Lab
from ..render.resampled_rows import ENDINGS, as_file, guard_findings, resampled_rows, untouched_rows
from ..stats.resampling.methods import Resampled
from . import downloads, ui
from .desk import Desk


def offer(desk: Desk, lab: Lab, result: Resampled) -> None:
    table = lab.dataset.table
    with st.container(horizontal=True, vertical_alignment="center"):
        look = {"format_func": ENDINGS.__getitem__, "required": True, "label_visibility": "collapsed"}
        ending = desk.ask(st.segmented_control, "Kind of file", "ending", ".csv", options=[*ENDINGS], **look)
        name = f"training-{result.recipe.method}{ending}"
        downloads.button("Resampled training rows", name, lambda: as_file(resampled_rows(lab, result), table, ending))
        downloads.button("Untouched rows", f"untouched{ending}", lambda: as_file(untouched_rows(lab), table, ending))

    # Few tables have any cell to guard, and only for those are the rows made before a click.
    if ending == ".csv" and desk.memo.get("any-guarded", table, lambda: guard_findings([table.cells()])):
        found = desk.memo.get(
            "guarded", result, lambda: guard_findings([resampled_rows(lab, result), untouched_rows(lab)])
        )
        if found:
            ui.show("findings", found)
