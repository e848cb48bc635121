"""The Start page's account of a file: a preview, and how it was read. Every choice can be overridden."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

import numpy as np
import streamlit as st

from ..data import Model, Predictions, left_out_rows
from ..document import blocks
from ..document.charts import ReportTable
from ..roles import ROLES
from ..tables import FileOptions, Table
from ..tables.second_file import PREFIX
from ..tasks import TASKS
from ..text.labels import short_name
from ..text.numbers import count
from . import downloads, ui
from .attempt import Attempt
from .loading import revise, second_file
from .role_form import column_box, offered_roles
from .workspace import Workspace

_PREVIEW_ROWS, _PREVIEW_COLUMNS, _LONGEST_CELL, _LINES_NAMED = 5, 9, 24, 12
_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Space"}
_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (cp1252)",
    "cp1250": "Central European (cp1250)",
    "cp1257": "Baltic (cp1257)",
    "cp1254": "Turkish (cp1254)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1253": "Greek (cp1253)",
    "cp932": "Japanese (cp932)",
    "cp949": "Korean (cp949)",
    "gb18030": "Simplified Chinese (gb18030)",
    "cp950": "Traditional Chinese (cp950)",
}


def preview(attempt: Attempt) -> None:
    table = attempt.whole_table
    if table is None:
        return
    reasons = attempt.predictions.reasons if attempt.predictions else ()
    roles_of = {reason.value: reason.role for reason in reasons if ROLES[reason.role].names != "value"}
    by_interest = sorted(table.columns, key=lambda name: (roles_of.get(name) != "id", name not in roles_of))
    columns = by_interest[:_PREVIEW_COLUMNS]
    positions = np.arange(min(table.row_count, _PREVIEW_ROWS))
    cells = table.cells(positions, columns).astype("str").fillna("").to_numpy().tolist()
    rows = [
        [str(line), *(short_name(cell, _LONGEST_CELL, row) for cell in row)]
        for line, row in zip(table.line_numbers(positions), cells, strict=True)
    ]
    headings = [(name, ROLES[roles_of[name]].label if name in roles_of else "") for name in columns]
    extent = f"Rows shown: {len(rows)} of {count(table.whole_row_count)}. "
    extent += f"Columns shown: {len(columns)} of {len(table.columns)}."
    ui.show(blocks.block("preview", row_noun=table.layout.row_noun, columns=headings, rows=rows, extent=extent))


def how_it_was_read(space: Workspace, attempt: Attempt) -> None:
    table, predictions = attempt.whole_table, attempt.predictions
    with st.expander("How we read your file", expanded=attempt.blames_second_file):
        model = space.view.model if predictions and space.view else None
        facts = [] if table is None else [*table.layout.facts, *_recognised(attempt), *_left_out(predictions, model)]
        if facts:
            ui.show(blocks.table(ReportTable(["What", "How"], facts, prose=True), ""))
        if predictions and model and any(group.positions is not None for group in model.left_out):
            downloads.rows(
                "Download the rows left out", "rows-left-out.csv", partial(left_out_rows, predictions, model)
            )
        ui.show(blocks.block("chart_title", title="Override"))
        _file_options(attempt, table, attempt.request.options)
        if table is not None:
            seldom_changed = [role.name for role in offered_roles(attempt) if not role.is_prominent]
            for column, role in zip(cycle(st.columns(4)), seldom_changed):
                with column:
                    column_box(attempt, role)
            second_file(space, attempt, "truth")
            _second_file_options(attempt)


def _recognised(attempt: Attempt) -> Iterator[tuple[str, str]]:
    for reason in attempt.predictions.reasons if attempt.predictions else ():
        guess = " This is a guess." if reason.basis == "guessed" else ""
        value = TASKS[reason.value].NAME if reason.role == "task" else f"“{reason.value}”"
        yield ROLES[reason.role].label, f"{value}. {reason.why}{guess}"


def _left_out(predictions: Predictions | None, model: Model | None) -> Iterator[tuple[str, str]]:
    for group in model.left_out if model else ():
        where = "."
        if predictions and group.positions is not None:
            table = predictions.table
            lines = ", ".join(map(str, np.unique(table.line_numbers(group.positions[:_LINES_NAMED]))))
            where = f": {table.layout.row_noun} {lines}{'…' if len(group.positions) > _LINES_NAMED else ''}"
        yield f"{count(group.row_count)} left out", f"Because {group.reason}{where}"


def _second_file_options(attempt: Attempt) -> None:
    request, table, truth = attempt.request, attempt.table, attempt.truth
    if request.truth is None or table is None:
        return
    ui.show(blocks.block("chart_title", title=f"The outcomes in {request.truth.name}"))
    if truth is not None:
        found = attempt.predictions.key if attempt.predictions else ()
        sides = (("key", table, found, request.source.name), ("truth_key", truth, (), request.truth.name))
        for place, (setting, source, settled, name) in zip(st.columns(2), sides, strict=True):
            chosen = [each for each in getattr(request.second, setting) if each in source.columns] or list(settled)
            with place:
                choose = partial(_choose_key, attempt, setting)
                look = {"options": source.columns, "placeholder": "Recognise"}
                ui.bound(st.multiselect, f"Match by, in {name}", setting, chosen, choose, **look)
    _file_options(attempt, truth, request.second.reading, PREFIX)


def _choose_key(attempt: Attempt, setting: str, columns: list[str]) -> None:
    revise(attempt, **{setting: tuple(columns)})


def _file_options(attempt: Attempt, table: Table | None, chosen: FileOptions, prefix: str = "") -> None:
    settled = table.layout.settled if table is not None else chosen

    def choose(setting: str, choice: object) -> None:
        revise(attempt, **{prefix + setting: choice})

    def box(label: str, setting: str, names: dict[str, str]) -> None:
        value = getattr(settled, setting)
        names = names | ({value: value} if value is not None and value not in names else {})
        look = {"format_func": lambda choice: names.get(choice, choice), "placeholder": "Recognise"}
        ui.choice_box(label, prefix + setting, value, partial(choose, setting), list(names), **look)

    with st.container(horizontal=True):
        if table is not None and table.layout.sheets:
            box("Sheet", "sheet", {sheet: sheet for sheet in table.layout.sheets})
        if table is None or settled.encoding:
            box("Separator", "separator", _SEPARATORS)
        ui.number_box(
            "Header line (0 for none)",
            f"{prefix}header_row",
            settled.header_row,
            lambda line: choose("header_row", None if line is None else int(line)),
            max_value=1e6,
        )
        box("Decimal mark", "decimal", {".": "Point: 0.5", ",": "Comma: 0,5"})
        box("Dates", "date_order", {"day-first": "Day first", "month-first": "Month first"})
    if table is None or settled.encoding:
        control, words = st.columns([1, 3], vertical_alignment="bottom")
        with control:
            box("Encoding", "encoding", _ENCODINGS)
        if table is not None and table.layout.accented:
            with words:
                ui.show(blocks.paragraph(f"Do these look right? {' · '.join(table.layout.accented)}"))
