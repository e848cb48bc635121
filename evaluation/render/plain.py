"""A report as JSON-ready data and as text."""

import re
import textwrap
from dataclasses import asdict, replace
from typing import Any

from ..document.checklist import findings_in
from ..findings import Finding, most_severe_first
from ..tasks.base.view import View

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def model_data(at: View) -> dict[str, Any]:
    return {
        "name": at.model.name,
        "verdict": at.verdict,
        "metrics": {measure.key: measure.compute(at) for measure in at.measures},
        "intervals": {measure.key: list(bounds) for measure in at.measures if (bounds := measure.range(at))},
        **at.model_data(),
        "checks": [{"code": result.check.code, "status": result.status} for result in at.checklist()],
    }


def all_findings(at: View) -> tuple[Finding, ...]:
    """The chosen model's findings, then any kind of finding that only another model has."""
    own = findings_in(at.predictions, at.checklist())
    codes = {finding.code for finding in own}
    others = [
        replace(finding, message=f"In “{other.model.name}”: {finding.message}")
        for other in at.every_model()
        if other.model is not at.model
        for finding in findings_in(at.predictions, other.checklist())
        if finding.code not in codes
    ]
    return most_severe_first([*own, *others])


def as_data(at: View) -> dict[str, Any]:
    excluded = sum(each.row_count for each in at.model.left_out)
    return {
        "task": at.task,
        "columns": {"actual": at.predictions.actual, "positive": at.predictions.roles.positive},
        "rows": {"used": at.model.judged.row_count, "excluded": excluded},
        "summary": at.sentences(),
        "findings": list(map(asdict, all_findings(at))),
        "models": list(map(model_data, at.every_model())),
        "comparisons": at.comparison_data(),
    }


def for_terminal(text: str) -> str:
    """A label in a file must not be able to move the cursor or recolour the screen."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def as_text(at: View) -> str:
    headline, *rest = at.sentences()
    lines = [headline, "", *rest]
    if findings := all_findings(at):
        lines += ["", "Before you present"]
        lines += [textwrap.fill(each.message, 110, initial_indent="- ", subsequent_indent="  ") for each in findings]
    lines += ["", f"{'Measure':<27}{'Model':>9}{'No model':>10}  95% range"]
    for measure in at.measures:
        reading = f"{measure.reading(at):>9}{measure.chance_reading(at):>10}  {measure.range_reading(at)}"
        lines.append(f"{measure.name:<27}{reading}".rstrip())
    return for_terminal("\n".join(lines))
