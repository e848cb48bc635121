"""A table in an engine, and the one place where queries are run."""

import copy
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import InputError
from ..tables import FileOptions, Table, read_table
from ..tables.counted import CountedTable
from ..tables.digits import from_decimals
from . import silence
from .columns import Expr, plain_columns

Arrow: TypeAlias = Any  # an Arrow table

SAMPLE_ROWS = 50_000
_ANSWERS_KEPT = 64
_FIXED_ONCE_OPEN = ("sheet", "header_row", "separator", "encoding")


@dataclass(eq=False, repr=False)
class Engine:
    """A table in DuckDB, Spark or a database, whose queries are run one at a time and remembered."""

    name: str  # for pages and exports, so never a connection
    kind: str
    source: Expr
    options: FileOptions = field(default_factory=FileOptions)
    headings: Sequence[str] = ()  # if they are not the source's own
    is_local: bool = False  # then its error messages can hold no credentials
    can_reconnect: bool = False
    skipped_files: Sequence[str] = ()

    def __post_init__(self) -> None:
        headings = dict(zip(self.source.columns, self.headings or self.source.columns, strict=True))
        kept = plain_columns(self.source)
        if not kept:
            raise InputError("The table has no column of text, numbers or dates.", "Choose another table.")
        self._skipped = [heading for name, heading in headings.items() if name not in kept]
        self._headings = [headings[name].strip() or f"column {place + 1}" for place, name in enumerate(kept)]
        # Under names of our own, the user's cannot clash with the columns that queries add.
        self.rows = self.source.select(**{f"c{place}": cells for place, cells in enumerate(kept.values())})
        self.decimals = {f"c{place}" for place, name in enumerate(kept) if self.source[name].type().is_decimal()}
        self._backend = self.source.get_backend()
        self._lock = threading.Lock()  # visitors share one connection
        self._counted: Callable[[Table], Table] = lambda entries: entries
        self._remembered = lru_cache(_ANSWERS_KEPT)(lambda query: self.fetch_once(query.to_expr()))

    def of_entries(self, rows: Expr, written: "TableSample", seen: CountedTable, total: float) -> "Engine":
        """The same connection, on counted entries: the columns of `seen`, and then some of our own."""

        def counted(entries: Table) -> Table:
            table = CountedTable(entries, seen.count, seen.cases, written, np.arange(0))
            table.total = total
            return table

        other = copy.copy(self)
        other.rows, other._headings, other._counted = rows, list(seen.columns), counted
        kept = [name for name in seen.columns if written.key(name) in self.decimals]
        other.decimals = {f"c{seen.columns.index(name)}" for name in kept if name not in (seen.count, seen.cases)}
        other.decimals |= {f"written_{key}" for key in self.decimals}
        del other.row_count, other.drawn
        return other

    def fetch(self, query: Expr) -> Arrow:
        return self._remembered(query.op())

    def fetch_once(self, query: Expr) -> Arrow:
        with self._lock:
            is_silent = threading.Event()
            for is_retry in (False, True):
                try:
                    if is_retry:
                        self._backend.reconnect()
                    with silence.watching(self._backend) as is_silent:
                        return self._run(query)
                except Exception as error:  # each driver has its own
                    refusal = self._refusal(error)
                # Only a dropped connection is worth another try. A query that was cancelled must stay so.
                if is_silent.is_set() or not (self.can_reconnect and self._is_disconnected):
                    break
        raise refusal  # out here, so that the driver's message is not chained to it

    @property
    def _is_disconnected(self) -> bool:
        return bool(self._backend.name == "postgres" and self._backend.con.closed)

    def _refusal(self, error: BaseException) -> InputError:
        if self._is_disconnected or type(error).__name__ == "TrinoConnectionError":
            fix = "Try again once the server is back." if self.can_reconnect else "Connect again, and start afresh."
            return InputError(f"The connection to {self.kind} was lost, or the server has stopped answering.", fix)
        if type(error).__name__ == "InvalidCursorName":  # from Ibis's tidying up after the real error
            error = error.__context__ or error
        detail = str(error).partition("\n")[0].rstrip(".") if self.is_local else type(error).__name__
        fix = "Check that every file is whole and tidy." if self.is_local else "Check that the table can be queried."
        return InputError(f"{self.kind} could not read “{self.name}”: {detail}.", fix)

    def _run(self, query: Expr) -> Arrow:
        if self._backend.name == "pyspark":  # Ibis would go through pandas, which rounds long whole numbers
            frame = self._backend.raw_sql(self._backend.compile(query))
            return frame.toArrow().cast(query.schema().to_pyarrow())
        if self._backend.name == "postgres":
            # It takes our filters to leave few rows, and would then join every level to every row.
            with self._backend.con.transaction(force_rollback=True):
                self._backend.con.execute("SET LOCAL enable_nestloop = off; SET LOCAL jit = off")
                return self._backend.to_pyarrow(query)
        return self._backend.to_pyarrow(query)

    def typed(self, rows: Arrow) -> Arrow:
        """Give fetched decimals the type that they have in memory. In `rows` they are text, which loses no digit."""
        columns = zip(rows.column_names, rows.columns, strict=True)
        return pa.table({key: from_decimals(cells) if key in self.decimals else cells for key, cells in columns})

    def changed(self) -> InputError:
        cause = f"“{self.name}” changed while it was being counted."
        return InputError(cause, "Start Plainscore again, on a table or a snapshot that stays the same.")

    @cached_property
    def row_count(self) -> int:
        return int(self.fetch(self.rows.aggregate(rows=self.rows.count()))["rows"][0].as_py())

    @cached_property
    def drawn(self) -> Arrow:
        if self.row_count <= SAMPLE_ROWS:
            return self.fetch_once(self.rows.limit(SAMPLE_ROWS))
        share = SAMPLE_ROWS / self.row_count
        with suppress(InputError):  # not every engine can seed a draw, or draw from a view
            # Engines draw from a stored table, not from a query on it.
            drawn = {self.source.op(): self.source.sample(share, seed=0).op()}
            return self.fetch_once(self.rows.op().replace(drawn).to_expr())
        import ibis

        return self.fetch_once(self.rows.filter(ibis.random() < share))

    def sample(self, options: FileOptions) -> "TableSample":
        for setting in _FIXED_ONCE_OPEN:
            if getattr(options, setting) not in (None, getattr(self.options, setting)):
                cause = f"The {setting.replace('_', ' ')} cannot be set for data that is open in {self.kind}."
                raise InputError(cause, "Leave it out.", setting=setting)
        options = FileOptions(decimal=options.decimal or self.options.decimal, date_order=options.date_order)
        return TableSample(self, self.table_from(self.drawn, options))

    def table_from(self, rows: Arrow, options: FileOptions) -> Table:
        cells = self.typed(rows.select(range(len(self._headings))))
        table = read_table(as_frame(cells).set_axis(self._headings, axis="columns"), self.name, options)
        facts = [("Counted in", f"{self.kind}: {self.row_count:,} rows"), *table.layout.facts[1:]]
        if self._skipped:
            facts.append(("Skipped: columns of other types", ", ".join(self._skipped)))
        if self.skipped_files:
            facts.append(("Skipped: files of another kind", ", ".join(self.skipped_files)))
        table.layout = replace(table.layout, facts=tuple(facts), row_noun="sample row")
        return self._counted(table)


class TableSample(Table):
    """Rows drawn at random from an engine's table, or all of a small one."""

    def __init__(self, engine: Engine, drawn: Table) -> None:
        vars(self).update(vars(drawn))
        self.engine, self._drawn = engine, drawn

    @property
    def as_written(self) -> Table:
        return self if self.repeats is None else self._drawn.as_written

    @property
    def written_out(self) -> Table:
        return self if self.repeats is None else self._drawn.written_out

    @property
    def rows_in_all(self) -> int:
        return self.whole_row_count if self.repeats is None else self._drawn.rows_in_all

    @property
    def whole_row_count(self) -> int:
        return self.engine.row_count

    def key(self, name: str) -> str:
        """What the engine's rows call a column."""
        return f"c{self.columns.index(self.find(name))}"


def as_frame(rows: Arrow) -> pd.DataFrame:
    frame: pd.DataFrame = rows.to_pandas(
        types_mapper=lambda kind: None if pa.types.is_list(kind) else pd.ArrowDtype(kind)
    )
    return frame
