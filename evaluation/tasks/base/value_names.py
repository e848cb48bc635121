"""Refuses a display name for a value that its column lacks, which would otherwise just go unused."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from ...data.array_rows import source_of
from ...data.grouping import BLANK, REST, grouping
from ...data.people_groups import UNKNOWN, people_in
from ...data.row_source import ColumnSource
from ...errors import InputError
from ...tables.phrases import quoted
from ...text.display_names import name_key
from .report_view import ReportView
from .view import View

_MOST_OFFERED = 30


def check_value_names(given: Mapping[str, Any], view: ReportView) -> None:
    """`given` are the caller's own options. Saved names may be for other files too."""
    table = view.predictions.table
    for typed, names in (given.get("value_names") or {}).items():
        column, missing = table.find(typed, "value_names"), {name_key(value): value for value in names}
        known: dict[str, None] = {}
        for value in _values(view, column) if missing else ():
            known[value] = None
            if missing.pop(name_key(value), None) is not None and not missing:
                break
        if missing:
            raise _no_such_value(column, next(iter(missing.values())), list(known))


def _no_such_value(column: str, value: str, known: list[str]) -> InputError:
    offered = [each for each in known if each not in (BLANK, REST, UNKNOWN)]
    if len(offered) > _MOST_OFFERED:
        offered = get_close_matches(value, offered[:5000], 8, 0)
    cause = f"{quoted(column)} has no value or band called {quoted(value)}."
    return InputError(cause, "Which one did you mean?", setting="value_names", choices=offered)


def _values(view: ReportView, name: str) -> Iterator[str]:
    """Whatever the report could call a group of this column, the quickest to find first."""
    predictions = view.predictions
    yield from map(str, predictions.table.sample.column(name).categories)
    if name == predictions.actual:
        yield from filter(None, (predictions.positive, *predictions.classes))
    yield from (BLANK, REST, UNKNOWN)
    for model in predictions.scored:
        source: ColumnSource = source_of(predictions.table, model.judged).columns
        with suppress(InputError):  # such as a column of ids
            yield from grouping(source, name)[0]
            yield from (each.name for each in people_in(source, name)[0])
    if isinstance(view, View):
        yield from (each.group for each in view.groups if each.column == name)
        yield from _named_in(view.own_data(), name)
    if predictions.scored:
        yield from map(str, source.values(name, "value_names", whole_table=True).column.categories)
    else:
        yield from map(str, predictions.table.column(name).categories)


def _named_in(data: Any, column: str) -> Iterator[str]:
    """Bands that were cut from some of the rows, as for the column that moved most."""
    if isinstance(data, dict) and data.get("column") == column and isinstance(data.get("group"), str):
        yield data["group"]
    for each in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _named_in(each, column)
