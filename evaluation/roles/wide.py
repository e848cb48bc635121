"""In a very wide table, roles are first looked for among the columns that are named as if they had one."""

from collections.abc import Collection

from ..tables import Table
from ..tables.names import is_id_name, may_have_role
from . import signals
from .declared import ROLES, Roles
from .finder import existing_roles

_MOST_COLUMNS = 250  # looking at a column's values takes about 10 ms
_AT_AN_END = 25  # exports put ids and predictions before the features or after them


def named_columns(table: Table, roles: Roles) -> set[str] | None:
    """Find the columns whose names speak for a role, or that were chosen. None unless the table is very wide."""
    if len(table.columns) <= _MOST_COLUMNS or type(table) is not Table:  # an engine's sample must stay what it is
        return None
    named = {
        name for name in table.columns if may_have_role(name) or is_id_name(name) or signals.has_scoring_name(name)
    }
    subjects = {signals.subject_of(name) for name in named} - {frozenset()}
    predicted = {name for name in table.columns if signals.subject_of(name) in subjects}  # as by "predicted_price"
    chosen = existing_roles(table, roles)
    single = (getattr(chosen, name) for name, role in ROLES.items() if role.names == "column")
    return named | predicted | {*chosen.score, *filter(None, single)}


def with_the_ends(table: Table, named: Collection[str]) -> Table:
    return table.with_only({*named, *table.columns[:_AT_AN_END], *table.columns[-_AT_AN_END:]})
