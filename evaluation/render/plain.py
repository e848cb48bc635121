"""A report as JSON-ready data and as text."""

import re
import textwrap
from dataclasses import asdict, replace
from typing import Any

from ..document.folds import NO_RANGE, Folds
from ..document.measures import Measure
from ..document.presentation import Presentation
from ..options.applying import added_slides
from ..tasks.base.report_view import ReportView
from ..tasks.base.view import View

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def as_data(view: ReportView) -> dict[str, Any]:
    return {
        "task": view.task,
        "columns": {"actual": view.predictions.actual or None, "positive": view.predictions.roles.positive},
        "rows": view.rows_data(),
        "decision": view.decision_data(),
        "summary": view.sentences(),
        "findings": list(map(asdict, view.all_findings)),
        "models": [],
        "comparisons": [],
    } | view.data()


def for_terminal(text: str) -> str:
    """Blank out control characters, so that a label in a file cannot move the cursor or recolour the screen."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def _table(view: ReportView, measures: list[Measure[Any]]) -> list[str]:
    rows = [(each.name, each.reading(view), each.chance_reading(view), each.range_reading(view)) for each in measures]
    width = max(9, *(len(cell) + 1 for row in rows for cell in row[1:3]))
    return [
        f"{name:<27}{own:>{width}}{chance:>{width + 1}}  {bounds}".rstrip()
        for name, own, chance, bounds in [("Measure", "Model", "No model", "95% range"), *rows]
    ]


def _across(folds: Folds) -> list[str]:
    rows = folds.table().spelled
    first, *widths = (max(map(len, cells)) for cells in zip(*rows, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]
    return [folds.title, *lines, textwrap.fill(NO_RANGE, 110)]


def as_text(view: ReportView) -> str:
    """Tell the short story, and whatever else is asked for. The JSON's summary has every sentence."""
    wanted = Presentation(added=added_slides(view.options))
    (_, (headline, *opening)), *rest = view.passages()
    lines = [headline, *opening]
    for section, sentences in rest:
        if sentences and wanted.tells(section, view):
            lines += ["", section.name, *(f"  {each}" for each in sentences)]
    if findings := view.all_findings:
        lines += ["", "Before you present"]
        lines += [textwrap.fill(each.message, 110, initial_indent="- ", subsequent_indent="  ") for each in findings]
    has_all = wanted.asks_for("measures", is_appendix=True)
    measures = [each for each in view.measures if has_all or each.key in view.MAIN_MEASURES]
    lines += ["", *_table(view, measures)] if measures else []
    if isinstance(view, View) and view.folds:
        lines += ["", *_across(replace(view.folds, measures=measures))]
    if len(measures) < len(view.measures):
        lines += ["", "For the rest, with every measure, add --slides all."]
    return for_terminal("\n".join(lines))
