"""Put what a task's reader has found together as Predictions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..findings import Finding, most_severe_first
from ..roles import Reason, Roles, notes
from ..roles.counting import unused_count
from ..roles.finder import RoleFinder
from .clustering import about_clusters
from .predictions import Model, Predictions


@dataclass(frozen=True)
class ColumnUse:
    """What a reader made of the columns."""

    roles: Roles
    reasons: Sequence[Reason]
    columns: Iterable[str]  # written by a model, whether or not they are judged
    findings: Sequence[Finding]


def assemble(finder: RoleFinder, task: Reason, actual: Reason, models: Sequence[Model], use: ColumnUse) -> Predictions:
    table, joined = finder.table, finder.joined
    reasons = (task, actual, *use.reasons, *finder.groups.values())
    labels = (reason.value for reason in use.reasons if reason.role == "predicted")
    used = frozenset({actual.value, *finder.not_features, *use.columns, *labels})
    findings = [
        *(joined.findings if joined else ()),
        *notes.about_file(table),
        *notes.about_guesses(reasons),
        *use.findings,
        *about_clusters(finder.groups["cluster"].value if "cluster" in finder.groups else None, models),
        *unused_count(finder, used),
        *notes.unused_column_notes(table, finder.roles, used),
    ]
    shared = ("task", "actual", "positive", *finder.groups)
    settled: dict[str, Any] = {"positive": None, "today": None} | {
        each.role: each.value for each in reasons if each.role in shared
    }
    if joined and not use.roles.id:
        settled.pop("id", None)  # a join finds its own key, which must not be overridden when these are passed back
    roles = replace(use.roles, **settled)
    key = joined.key if joined else tuple(filter(None, [roles.id]))
    ordered, positive = most_severe_first(dict.fromkeys(findings)), roles.positive or ""
    return Predictions(task.value, table, actual.value, tuple(models), roles, reasons, used, ordered, key, positive)
