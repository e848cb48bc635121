"""A report as JSON-ready data and as text."""

import re
import textwrap
from dataclasses import asdict
from typing import Any

from ..tasks.base.report_view import ReportView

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


def as_text(view: ReportView) -> str:
    headline, *rest = view.sentences()
    lines = [headline, "", *rest]
    if findings := view.all_findings:
        lines += ["", "Before you present"]
        lines += [textwrap.fill(each.message, 110, initial_indent="- ", subsequent_indent="  ") for each in findings]
    if view.measures:
        lines += ["", f"{'Measure':<27}{'Model':>9}{'No model':>10}  95% range"]
    for measure in view.measures:
        reading = f"{measure.reading(view):>9}{measure.chance_reading(view):>10}  {measure.range_reading(view)}"
        lines.append(f"{measure.name:<27}{reading}".rstrip())
    return for_terminal("\n".join(lines))
