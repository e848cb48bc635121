"""What every task but yes/no starts from, and how each hands over what it has read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..arrays import Floats, Ints
from ..errors import InputError
from ..findings import Finding, most_severe_first
from . import notes
from .actual import JOINED_SUFFIX, chosen_actual
from .conventions import follows
from .declared import ROLES, SIGNS, Reason, Roles
from .groups import id_columns
from .joining import Joined
from .left_out import Fault
from .notes import unused_column_notes
from .predictions import Model, Predictions
from .rows import Rows, read_rows
from .table import Table


@dataclass(frozen=True)
class ColumnUse:
    """What a reader made of the columns."""

    roles: Roles
    reasons: Sequence[Reason]
    columns: Iterable[str]  # written by a model, whether or not they are judged
    findings: Sequence[Finding]


class RoleFinder:
    """The columns that the user chose or that group the rows, and those left for the outcome and predictions."""

    def __init__(self, table: Table, roles: Roles, joined: Joined | None = None) -> None:
        self.table = table = joined.table if joined else table
        self.roles = roles = joined.roles if joined else roles
        self.joined = joined
        self.groups = find_groups(table, roles)
        self.scores = list(dict.fromkeys(table.find(name, "score") for name in roles.score))
        self.predicted = table.find(roles.predicted, "predicted") if roles.predicted else None
        self.chosen = list(dict.fromkeys(filter(None, [self.predicted, *self.scores])))
        self.actual = chosen_actual(table, roles.actual, self.scores, self.predicted) if roles.actual else None
        self.reserved = {*id_columns(table), *(reason.value for reason in self.groups.values())}
        free = [name for name in table.columns if name not in self.reserved and name not in self.chosen]
        self.could_be_actual = [name for name in free if not joined or name in joined.added]
        self._could_be_predicted = [name for name in free if not joined or name not in joined.added]

    def unclaimed(self, actual: str | None) -> list[str]:
        """Columns that could hold predictions, besides the chosen ones."""
        return [name for name in self._could_be_predicted if name != actual]

    def reason(self, role: str, column: str, why: str, sure: bool = True) -> Reason:
        if column in self.chosen:
            return Reason.chosen(role, column)
        return Reason(role, column, why, "recognised" if sure else "guessed")

    def rows(self, outcomes: Ints | Floats, faults: Sequence[Fault]) -> Rows:
        return read_rows(self.table, self.groups, outcomes, faults, self.joined.unmatched if self.joined else None)

    def predictions(self, task: Reason, actual: Reason, models: Sequence[Model], settled: ColumnUse) -> Predictions:
        reasons = (task, actual, *settled.reasons, *self.groups.values())
        extras = (name for name in self.unclaimed(actual.value) if follows(name, "other", outcome_name(actual.value)))
        used = frozenset({actual.value, *self.reserved, *self.chosen, *settled.columns, *extras})
        findings = [
            *(self.joined.findings if self.joined else ()),
            *notes.about_file(self.table),
            *notes.about_guesses(reasons),
            *settled.findings,
            *unused_column_notes(self.table, self.roles, used),
        ]
        roles = with_groups(settled.roles, self.groups, self.joined is not None)
        roles = replace(roles, task=task.value, actual=actual.value, positive=None)
        ordered = most_severe_first(dict.fromkeys(findings))
        key = self.joined.key if self.joined else tuple(filter(None, [roles.id]))
        return Predictions(task.value, self.table, actual.value, tuple(models), roles, reasons, used, ordered, key)


def find_groups(table: Table, roles: Roles) -> dict[str, Reason]:
    """Find the columns that group or count the rows: the reason for each that the table has, by role."""
    found = {role: Reason.chosen(role, table.find(name, role)) for role in SIGNS if (name := getattr(roles, role))}
    named = [table.find(name, "score") for name in roles.score]
    named += [table.find(name, role) for role in ("actual", "predicted") if (name := getattr(roles, role))]
    for role, sign in SIGNS.items():
        if getattr(roles, role) is None:
            columns = {other: reason.value for other, reason in found.items()}
            free = (name for name in sign.among(table) if name not in (*named, *columns.values()))
            if (name := next((name for name in free if sign.test(table, name, columns)), None)) is not None:
                found[role] = Reason(role, name, sign.why)
    return found


def with_groups(roles: Roles, groups: Mapping[str, Reason], is_joined: bool) -> Roles:
    found: dict[str, Any] = {role: reason.value for role, reason in groups.items()}
    if is_joined and not roles.id:
        found.pop("id", None)  # a join finds its own key, which must not be overridden when these are passed back
    return replace(roles, **found)


def existing_roles(table: Table, roles: Roles) -> Roles:
    """Drop the choices that name no column, and give the rest the table's spelling."""

    def spelled(name: str | None) -> str | None:
        try:
            return table.find(name) if name else name
        except InputError:
            return None

    found: dict[str, Any] = {name: spelled(getattr(roles, name)) for name in ROLES if ROLES[name].names == "column"}
    for name in (name for name in ROLES if ROLES[name].names == "columns"):
        found[name] = tuple(filter(None, map(spelled, getattr(roles, name))))
    return replace(roles, **found)


def outcome_name(column: str) -> str:
    """As the predictions would know it."""
    return column.removesuffix(JOINED_SUFFIX)
