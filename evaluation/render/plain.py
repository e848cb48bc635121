"""A report as JSON-ready data and as text."""

import re
import textwrap
from dataclasses import asdict, replace
from typing import Any

from ..data.left_out import WAITING
from ..findings import Finding, most_severe_first
from ..tasks.base.view import View

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def model_data(view: View) -> dict[str, Any]:
    return {
        "name": view.model.name,
        "verdict": view.verdict,
        "metrics": {measure.key: measure.compute(view) for measure in view.measures},
        "intervals": {measure.key: list(bounds) for measure in view.measures if (bounds := measure.range(view))},
        **view.model_data(),
        "periods": view.tracker.data() if view.tracker else [],
        "checks": [{"code": result.check.code, "status": result.status} for result in view.checklist],
    }


def decision_data(view: View) -> dict[str, Any]:
    decision, contest = view.decision, view.decision.contest
    return {
        "advice": decision.advice,
        "against": decision.against,
        "reasons": list(decision.reasons),
        "gain": contest.gain,
        "interval": contest.interval and list(contest.interval),
        "better_model": view.better_model,
    }


def all_findings(view: View) -> tuple[Finding, ...]:
    """List the chosen model's findings, then any kind of finding that only another model has."""
    own = view.findings
    codes = {finding.code for finding in own}
    others = [
        replace(finding, message=f"In “{other.model.name}”: {finding.message}")
        for other in view.every_model()
        if other.model is not view.model
        for finding in other.findings
        if finding.code not in codes
    ]
    return most_severe_first([*own, *others])


def as_data(view: View) -> dict[str, Any]:
    excluded = sum(each.row_count for each in view.model.left_out)
    waiting = {code.removeprefix("outcome_"): view.model.rows_waiting(code) for code in WAITING}
    return {
        "task": view.task,
        "columns": {"actual": view.predictions.actual, "positive": view.predictions.roles.positive},
        "rows": {"used": view.model.judged.row_count, "excluded": excluded, "units": view.independent_count} | waiting,
        "decision": decision_data(view),
        "summary": view.sentences(),
        "findings": list(map(asdict, all_findings(view))),
        "models": list(map(model_data, view.every_model())),
        "comparisons": [
            {"models": list(each.names), **view.pair_data(each), "p_value": each.pair.p_value}
            | {"adjusted_p_value": each.adjusted_p, "winner": each.winner}
            for each in view.comparisons
        ],
    }


def for_terminal(text: str) -> str:
    """Blank out control characters, so that a label in a file cannot move the cursor or recolour the screen."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def as_text(view: View) -> str:
    headline, *rest = view.sentences()
    lines = [headline, "", *rest]
    if findings := all_findings(view):
        lines += ["", "Before you present"]
        lines += [textwrap.fill(each.message, 110, initial_indent="- ", subsequent_indent="  ") for each in findings]
    lines += ["", f"{'Measure':<27}{'Model':>9}{'No model':>10}  95% range"]
    for measure in view.measures:
        reading = f"{measure.reading(view):>9}{measure.chance_reading(view):>10}  {measure.range_reading(view)}"
        lines.append(f"{measure.name:<27}{reading}".rstrip())
    return for_terminal("\n".join(lines))
