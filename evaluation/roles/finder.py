"""The recogniser that every task starts from: what the user chose, then the columns that group the rows."""

from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..tables import Table
from ..tables.phrases import quoted
from .conventions import follows
from .declared import ROLES, SIGNS, Reason, Roles
from .explanations import explanations_in
from .groups import id_columns
from .joining import Joined
from .outputs import Outputs
from .repeats import rounds_of
from .signals import outcome_name


class RoleFinder:
    """Settles the chosen and grouping columns, and knows which are left for the outcome and the predictions."""

    def __init__(
        self,
        table: Table,
        roles: Roles,
        joined: Joined | None = None,
        count: Reason | None = None,
        cases: Reason | None = None,
    ) -> None:
        """A table of counted lines comes with its `count`, and a table of bands with its outcome, `cases`."""
        self.table = table = joined.table if joined else table
        self.roles = roles = joined.roles if joined else roles
        self.joined = joined
        self.groups = find_groups(table, roles) | ({"count": count} if count else {})
        if roles.cluster:  # otherwise it is recognised with the rows, as that takes their outcomes
            self.groups["cluster"] = Reason.chosen("cluster", table.find(roles.cluster, "cluster"))
        if joined and joined.id and roles.id is None:
            self.groups["id"] = Reason("id", joined.id, "It matches each prediction to its outcome.")
        self.scores = list(dict.fromkeys(table.find(name, "score") for name in roles.score))
        self.predicted = table.find(roles.predicted, "predicted") if roles.predicted else None
        self.chosen = list(dict.fromkeys(filter(None, [self.predicted, *self.scores])))
        self.actual = cases or (self._chosen_actual(roles.actual) if roles.actual else None)
        taken = {*id_columns(table), *self.chosen, *(reason.value for reason in self.groups.values())}
        of_rounds = {*filter(None, [rounds_of(table).case]), *rounds_of(table).tuning}
        features = {each.value for each in self.groups.values() if ROLES[each.role].is_feature}
        features -= {each.value for each in self.groups.values() if not ROLES[each.role].is_feature}
        explanations = explanations_in(table).columns
        self.not_features = (taken - features) | of_rounds | explanations | {*id_columns(table)}
        taken |= {*of_rounds, *explanations, *filter(None, [roles.today and table.get(roles.today)])}
        free = [name for name in table.columns if name not in taken]
        self.could_be_actual = [name for name in free if not joined or name in joined.added]
        self._could_be_predicted = [name for name in free if not joined or name not in joined.added]
        namesakes = [outcome_name(name) for name in self.could_be_actual if outcome_name(name) != name]
        self.outputs = Outputs(
            table, self.unclaimed(self.actual.value if self.actual else None), self.chosen, namesakes
        )

    def _chosen_actual(self, chosen: str) -> Reason:
        name = self.table.find(chosen, "actual")
        if name in self.chosen:
            raise InputError(
                f"The column {quoted(name)} is both the outcome and the prediction, so it would be judged by itself.",
                "Choose a different column for one of them.",
                setting="predicted" if name == self.predicted else "score",
            )
        return Reason.chosen("actual", name)

    def unclaimed(self, actual: str | None) -> list[str]:
        """List the columns that could hold predictions, besides the chosen ones."""
        return [name for name in self._could_be_predicted if name != actual]

    def reason(self, role: str, column: str, why: str, sure: bool = True) -> Reason:
        if column in self.chosen:
            return Reason.chosen(role, column)
        return Reason(role, column, why, "recognised" if sure else "guessed")

    def by_products(self, actual: str) -> set[str]:
        """Find what a tool wrote beside its predictions, such as a threshold: neither scores nor features."""
        return {name for name in self.unclaimed(actual) if follows(name, "other", outcome_name(actual))}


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


def existing_roles(table: Table, roles: Roles) -> Roles:
    """Drop the choices that name no column, and give the rest the table's spelling."""
    found: dict[str, Any] = {}
    for role, chosen in ((role, getattr(roles, role)) for role in ROLES):
        if chosen and ROLES[role].names == "column":
            found[role] = table.get(chosen)
        elif ROLES[role].names == "columns":
            found[role] = tuple(filter(None, map(table.get, filter(None, chosen))))
    return replace(roles, **found)
