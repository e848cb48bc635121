"""A connection URL, a Spark DataFrame or an Ibis table as an Engine."""

import re
import uuid
import weakref
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import ibis

from ..errors import InputError
from . import silence
from .columns import Expr, is_of_scores
from .engine import Engine
from .paths import database_file

DUCKDB_SETTINGS = {
    "memory_limit": "2GB",  # past this, it spills to disk
    # Left to itself, it downloads an extension whenever a query seems to need one.
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
_NAMES = {"duckdb": "DuckDB", "postgres": "PostgreSQL", "pyspark": "Spark"}


def from_url(url: str, table: str) -> Engine:
    """Open a table by its connection URL. A driver's message can quote the URL, so none is shown or chained."""
    backend = rows = is_silent = None
    is_file = url.lower().startswith("duckdb:")
    try:
        backend = _open_duckdb(url) if is_file else _connect(url)
        with silence.watching(backend) as is_silent:
            rows = _table(backend, table)
    except ImportError:
        raise
    except Exception:  # each driver has its own
        pass
    if backend is None and is_file:
        raise InputError(
            "The DuckDB database could not be opened.",
            "Check that it exists, and that no other program has it open for writing. "
            "Write duckdb://scores.duckdb for a file in this folder, or duckdb:///data/scores.duckdb for a full path.",
        )
    if backend is None or (is_silent and is_silent.is_set()):
        raise InputError(
            "The connection could not be made.",
            "Check that the server is running, and the URL's host, port, database, user and password. "
            "It is not repeated here, to keep it secret.",
        )
    if rows is None:
        full = "catalog.schema.table" if backend.name == "trino" else "schema.table"
        fix = f"Check its name and capitals, and that this user may read it. Its full name is {full}."
        raise InputError("The connection was made, but the table cannot be opened.", fix, setting="table")
    return Engine(table, _kind(rows), rows, can_reconnect=True)


def _open_duckdb(url: str) -> Any:
    return ibis.duckdb.connect(database_file(url), read_only=True, **DUCKDB_SETTINGS)


def _connect(url: str) -> Any:
    # Ibis would leave a user's %40 as it is, and turn a password's + into a space.
    parts = urlsplit(url)
    login = {key: unquote(text) for key, text in (("user", parts.username), ("password", parts.password)) if text}
    url = re.sub(r"^(\w+)\+\w+:", r"\1:", url)  # less the driver that SQLAlchemy's URLs name
    if parts.scheme.startswith("trino"):
        return _connect_trino(url, **login)
    usual = silence.postgres_settings() if parts.scheme.startswith("postgres") else {}
    return ibis.connect(url, **{key: usual[key] for key in usual.keys() - parse_qs(parts.query)}, **login)


def _connect_trino(url: str, password: str | None = None, **login: Any) -> Any:
    from trino.auth import BasicAuthentication

    if password:  # Trino takes one only over TLS
        login |= {"auth": BasicAuthentication(login.get("user"), password), "http_scheme": "https"}
    port = urlsplit(url).port or (443 if password else 8080)
    backend = ibis.connect(url, port=port, **silence.trino_settings(), **login)
    backend.raw_sql("SELECT 1").fetchall()  # nothing is sent until it is asked for
    return backend


def _table(backend: Any, table: str) -> Expr:
    *database, name = table.split(".")
    if backend.name == "trino":  # Ibis cannot ask it for the schema in use, and all its names are in lower case
        in_url = (backend.con.catalog, backend.con.schema)[: 2 - len(database)]
        *database, name = (part.lower() for part in (*in_url, *database, name))
    return backend.table(name, database=tuple(database) if len(database) > 1 else next(iter(database), None))


def from_ibis(rows: Expr) -> Engine:
    with suppress(ibis.common.exceptions.IbisError):
        if isinstance(rows, ibis.Table):
            name = rows.op().name if isinstance(rows.op(), ibis.expr.operations.DatabaseTable) else ""
            kind = _kind(rows)
            return Engine(f"A table in {kind}" if not name or name.startswith("ibis_") else name, kind, rows)
    raise InputError("That is not an Ibis table that belongs to a connection.", "Give one, as from `con.table(name)`.")


def from_spark(frame: Any) -> Engine:
    from pyspark.sql import DataFrame, functions, types

    if not isinstance(frame, DataFrame):
        raise InputError("That is not a Spark DataFrame.", "Give one, as from `spark.table(name)` or `to_spark()`.")
    headings, session = frame.columns, frame.sparkSession
    frame = frame.toDF(*(f"column{place}" for place in range(len(headings))))
    for column in frame.schema:
        if isinstance(column.dataType, types.UserDefinedType):  # the vectors that Spark ML writes
            from pyspark.ml.functions import vector_to_array

            # Features can be thousands wide, so all but probabilities become bytes, which are skipped.
            is_pair = is_of_scores(headings[frame.columns.index(column.name)])
            cells = vector_to_array(frame[column.name]) if is_pair else functions.lit(b"")
            frame = frame.withColumn(column.name, cells)
    view = f"plainscore_{uuid.uuid4().hex}"
    frame.createTempView(view)
    engine = Engine("A Spark DataFrame", "Spark", ibis.pyspark.connect(session).table(view), headings=headings)
    weakref.finalize(engine, _drop_view, session, view).atexit = False
    return engine


def _drop_view(session: Any, view: str) -> None:
    with suppress(Exception):  # the session may have been stopped
        session.catalog.dropTempView(view)


def _kind(rows: Expr) -> str:
    name = str(rows.get_backend().name)
    return _NAMES.get(name, name.capitalize())
