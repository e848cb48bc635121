"""An engine's many types of column, as the few that the reader knows."""

from typing import Any, TypeAlias

from ..roles.vectors import names_classes

Expr: TypeAlias = Any  # an Ibis table or column

_POSTGRES_MONEY = (19, 4)  # the precision and scale that Ibis gives it


def row_total(rows: Expr, where: Expr | None = None) -> Expr:
    """Count the rows that these stand for: a counted line has `repeats`."""
    return rows.repeats.sum(where=where).fill_null(0) if "repeats" in rows.columns else rows.count(where=where)


def repeats_in(rows: Expr) -> list[str]:
    """The column to keep in a selection, if there is one, so that `row_total` still holds."""
    return ["repeats"] if "repeats" in rows.columns else []


def per_row(amount: Expr, rows: Expr) -> Expr:
    return amount / rows.repeats if "repeats" in rows.columns else amount


def per_line(amount: Expr, rows: Expr) -> Expr:
    return amount * rows.repeats if "repeats" in rows.columns else amount


def plain_columns(table: Expr) -> dict[str, Expr]:
    """Cast each column to text, a 64-bit number, true or false, a moment or a list of numbers, or leave it out."""
    columns = {name: table[name] for name in table.columns}
    columns |= {name: table[name].cast("string") for name in _enums_and_domains(table)}
    # Spark's vectors, as it saves them. Features can be thousands wide, so they are left out.
    columns |= {name: cells["values"] for name, cells in columns.items() if _is_vector(cells) and is_of_scores(name)}
    # The classes that give a vector its order.
    lists = [name for name, cells in columns.items() if cells.type().is_array() and names_classes(name)]
    columns |= {name: columns[name].cast("string") for name in lists if _plain(columns[name]) is None}
    return {name: plain for name, cells in columns.items() if (plain := _plain(cells)) is not None}


def _is_vector(cells: Expr) -> bool:
    return bool(cells.type().is_struct() and "values" in cells.type().names)


def is_of_scores(name: str) -> bool:
    """Whether a column of vectors is worth fetching."""
    return "prob" in name.lower()


def _enums_and_domains(table: Expr) -> list[str]:
    """Ibis cannot tell these from PostgreSQL's other added types, such as embeddings, which are too wide to fetch."""
    backend = table.get_backend()
    if backend.name != "postgres":
        return []
    unknown = {name: kind.raw_type for name, kind in table.schema().items() if kind.is_unknown() and kind.raw_type}
    query = "SELECT FROM pg_type WHERE oid = to_regtype(%s) AND typtype IN ('e', 'd')"
    return [name for name, kind in unknown.items() if backend.con.execute(query, [kind.sql("postgres")]).rowcount]


def _plain(cells: Expr) -> Expr | None:
    """NaN and an endless date become blanks."""
    kind = cells.type()
    if kind.is_decimal() and (kind.precision, kind.scale) == _POSTGRES_MONEY:
        cells = cells.cast("decimal(38, 4)")  # or its text would have a currency sign
    if kind.is_decimal():
        return cells.cast("string").nullif("NaN")  # no number has room for every one: see `Engine.typed`
    if kind.is_floating() and not kind.is_float64():
        # Through text, as in memory, so that a 32-bit 0.7 is not just under a cut-off of 0.7.
        return _plain(cells.cast("string").cast("float64"))
    if kind.is_floating():
        return cells.isnan().ifelse(None, cells)
    if kind.is_date() or kind.is_timestamp():
        return cells.cast("string").contains("infinity").ifelse(None, cells)
    if kind.is_string() or kind.is_uuid() or kind.is_time() or kind.is_null():
        return cells.cast("string")
    if kind.is_array():
        return cells if kind.value_type.is_floating() else None
    return cells if kind.is_integer() or kind.is_boolean() else None
