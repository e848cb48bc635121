"""Whether data is read into memory or left in an engine, and in which."""

import glob
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..tables import FileOptions, limits
from .engine import Engine
from .paths import database_file, files_at

ENGINES = ("memory", "duckdb")
_EXTRAS = {"duckdb": "duckdb", "postgres": "postgres", "postgresql": "postgres", "pyspark": "spark", "trino": "trino"}


def is_connection(data: object) -> bool:
    """Tell whether data names a connection, which may hold a password. `Path` turns a URL's two slashes into one."""
    text = fspath(data) if isinstance(data, str | PathLike) else ""
    return bool(re.match(r"\s*(\w+:)?[A-Za-z][\w+.-]+:/", text) or re.search(r"(?i)\b(password|pwd|token) ?=", text))


def files_behind(data: object) -> list[Path]:
    """The files on this machine that a source stands for, by names that outlast a change of working folder."""
    if not isinstance(data, str | PathLike):
        return []
    if is_connection(data):
        return [database_file(fspath(data))] if fspath(data).lower().startswith(("duckdb:", "sqlite:")) else []
    return [file.resolve() for file in files_at(Path(data))]


def open_engine(data: Any, table: str | None, engine: str | None, options: FileOptions) -> Engine | None:
    """Open the engine that holds the data, or give None for data that is to be read into memory."""
    if engine not in (None, *ENGINES):
        raise InputError("There is no such engine.", "Which one?", setting="engine", choices=ENGINES)
    is_url = is_connection(data)
    if is_url and not table:
        raise InputError("A connection needs the name of a table.", "Give one, such as sales.scores.", setting="table")
    if table and not is_url:
        raise InputError("A table name goes only with a connection URL.", "Leave it out.", setting="table")
    if isinstance(data, str | PathLike) and not is_url:
        path = Path(data)
        if engine == "memory" or not (engine or _is_beyond_memory(path)):
            return None
        with _needing("duckdb"):
            from .files import open_files

            return open_files(path, options)
    libraries = {kind.__module__.partition(".")[0] for kind in type(data).__mro__}
    if engine and (is_url or engine != "memory" or libraries & {"pyspark", "ibis"}):
        raise InputError("An engine can be chosen only for files.", "Leave the choice out.", setting="engine")
    if not is_url and not libraries & {"pyspark", "ibis"}:
        return None
    with _needing(re.split("[+:]", fspath(data))[0].lower() if is_url else "pyspark"):
        from . import connecting

        if table:
            return connecting.from_url(fspath(data), table)
        return connecting.from_ibis(data) if "ibis" in libraries else connecting.from_spark(data)


def _is_beyond_memory(path: Path) -> bool:
    try:
        if not path.is_file():
            return path.is_dir() or (glob.escape(str(path)) != str(path) and not path.exists())
        is_parquet = path.suffix.lower() == ".parquet"
        return path.stat().st_size > limits.MAX_BYTES or (_unpacks_too_big(path) if is_parquet else _is_too_long(path))
    except (OSError, ValueError):
        return False  # the reader says what is wrong with it


def _is_too_long(path: Path) -> bool:
    """Whether a CSV file has too many lines. They are counted only if the first ones suggest it."""
    if path.suffix.lower() not in (".csv", ".tsv"):
        return False
    with path.open("rb") as file:
        head = file.read(64 * 1024)
        if (lines := head.count(b"\n")) * path.stat().st_size <= 0.9 * limits.MAX_ROWS * len(head):
            return False
        return lines + sum(block.count(b"\n") for block in iter(lambda: file.read(2**20), b"")) > limits.MAX_ROWS + 1


def _unpacks_too_big(path: Path) -> bool:
    from pyarrow import parquet  # only here, as it is slow to import

    about = parquet.read_metadata(path)
    unpacked = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
    return bool(about.num_rows > limits.MAX_ROWS or unpacked > limits.MAX_UNPACKED_BYTES)


@contextmanager
def _needing(backend: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        fix = "Install Ibis's backend for it. Plainscore has been tried with DuckDB, PostgreSQL, Spark and Trino."
        if extra := _EXTRAS.get(backend):
            fix = f'In the folder that holds Plainscore\'s source, run: pip install ".[{extra}]"'
        raise InputError("This data is counted by an engine that is not installed.", fix) from None
