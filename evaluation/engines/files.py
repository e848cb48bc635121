"""A large file, a folder of Parquet files or a glob, in embedded DuckDB."""

import glob
import gzip
import re
import shutil
import tempfile
import weakref
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import duckdb
import ibis

from ..errors import InputError
from ..tables import FileOptions, read_table
from .connecting import DUCKDB_SETTINGS
from .engine import Engine
from .paths import files_at

_HEAD_BYTES = 1024**2
# Tables that keep their earlier files, by what is found at their top.
_VERSIONED = {"a Delta": "_delta_log", "an Iceberg": "metadata/*.metadata.json*", "a Hudi": ".hoodie"}
# DuckDB's words for what is wrong with a CSV file, and ours.
_CSV_FAULTS = {
    "Invalid unicode": "is not in UTF-8",
    "Expected Number of Columns": "has more or fewer cells than there are headings",
    "Error when sniffing": "has too few or too many cells, an unclosed quotation mark, or another kind of line ending",
}


def open_files(path: Path, options: FileOptions) -> Engine:
    files = _files(path)
    folder = Path(tempfile.mkdtemp(prefix="plainscore-"))
    backend = ibis.duckdb.connect(folder / "rows.duckdb", **DUCKDB_SETTINGS)
    weakref.finalize(backend, _remove, backend.con, folder)
    backend.con.execute("SET enable_progress_bar = false")
    try:
        others = _notes_among(files)
        files = [file for file in files if file not in others]
        names = [glob.escape(str(file.resolve())) for file in files]  # DuckDB takes every name for a glob
        if _head(files[0]).startswith(b"PAR1"):
            rows = backend.con.read_parquet(names, union_by_name=True)
            if _is_partitioned(files, rows.columns):
                rows = backend.con.read_parquet(names, union_by_name=True, hive_partitioning=True)
            rows.create_view("scored")
            options = FileOptions()
        else:
            options = _text_options(files[0], options)
            _copy_text(backend.con, names, options)
    except (duckdb.Error, OSError, EOFError) as error:
        raise _unreadable(path, str(error)) from error
    name = f"{path.parent.name}/{path.name}".lstrip("/") if not path.exists() else path.resolve().name
    skipped = sorted(file.name for file in others)
    return Engine(name, "DuckDB", backend.table("scored"), options, is_local=True, skipped_files=skipped)


def _unreadable(path: Path, message: str) -> InputError:
    if re.search("No space left|not enough space|Disk quota|File too large", message):
        cause = f"There is no room in “{tempfile.gettempdir()}” for a working copy of “{path.name}”."
        return InputError(cause, "Free some space, or give the table as Parquet, which needs no copy.")
    start = f"DuckDB could not read “{path.name}”"
    if fault := next((ours for theirs, ours in _CSV_FAULTS.items() if theirs in message), None):
        line = re.search(r"on Line: (\d+)", message)
        cause = f"{start}: {f'line {line[1]}' if line else 'a line'} {fault}."
        return InputError(cause, "Correct that, save the table as Parquet, or read a smaller file into memory.")
    cause = f"{start}: {message.partition(chr(10))[0].rstrip('.')}."
    return InputError(cause, "Give Parquet files, or tidy CSV files in UTF-8, but not a mixture.")


def _files(path: Path) -> list[Path]:
    files = files_at(path)
    folders = set() if path.is_file() else {above for file in files for above in file.resolve().parents}
    for folder, (kind, sign) in product(sorted(folders), _VERSIONED.items()):
        if any(folder.glob(sign)):
            cause = f"“{folder}” is {kind} table, whose files may hold rows that were since changed or deleted."
            raise InputError(cause, "Open it in Spark, or export it as plain Parquet.")
    if files:
        return files
    raise InputError(f'There is no {"Parquet file in" if path.is_dir() else "file at"} "{path}".', "Check the name.")


def _notes_among(files: list[Path]) -> set[Path]:
    """Find files such as README. One with no ending is data if it starts as the rest do, as Hive's part files do."""
    if all(file.suffix for file in files):
        return set()
    starts = {file: re.findall(rb"^PAR1|[^\r\n]*", _head(file, 10_000))[0] for file in files}
    usual = {start for file, start in starts.items() if file.suffix or start == b"PAR1"}
    # A numbered file is a part, and must not be passed over because it is damaged.
    return {file for file in files if usual and starts[file] not in usual and not re.search(r"\d", file.name)}


def _is_partitioned(files: list[Path], stored: list[str]) -> bool:
    """Whether folders such as region=north stand for columns. DuckDB would let them overwrite the files' own."""
    folders = {file.resolve().parent for file in files}
    keys = {frozenset(part.partition("=")[0].lower() for part in folder.parts if "=" in part) for folder in folders}
    return len(folders) > 1 and len(keys) == 1 and keys.pop().isdisjoint(map(str.lower, stored))


def _head(file: Path, size: int = _HEAD_BYTES) -> bytes:
    with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as opened:
        return opened.read(size)


def _text_options(file: Path, options: FileOptions) -> FileOptions:
    """As the reader settles them from the first lines. DuckDB's own guesses can skip rows without a word."""
    head = _head(file)
    if head.startswith((b"PK", b"\xd0\xcf")) or head.lstrip()[:1] in (b"{", b"["):
        raise InputError(f"“{file.name}” is not Parquet or CSV, which DuckDB reads.", "Save it as Parquet.")
    if len(head) == _HEAD_BYTES:
        while (head := head.rpartition(b"\n")[0]).count(b'"') % 2:
            continue
    settled = read_table(head, options=options).layout.settled
    if settled.encoding not in ("ascii", "utf-8", "utf-8-sig"):
        cause = f"“{file.name}” is not in UTF-8, which DuckDB needs."
        raise InputError(cause, "Save it as “CSV UTF-8” or as Parquet, or read a smaller file into memory.")
    if not settled.header_row:
        raise InputError(f"“{file.name}” has no headings, which DuckDB needs.", "Add a first line of column names.")
    return replace(settled, date_order=None)


def _copy_text(connection: Any, names: list[str], options: FileOptions) -> None:
    """Parsed once, and kept as text, so that "NA" and "007" reach the reader as they were written."""
    connection.execute(
        "CREATE TABLE scored AS FROM read_csv(?, delim = ?, skip = ?, header = true, all_varchar = true, "
        """quote = '"', escape = '"', comment = '', union_by_name = ?) """
        "WHERE concat(*COLUMNS(*)) != ''",  # spreadsheets save empty rows as bare separators
        [names, options.separator, (options.header_row or 1) - 1, len(names) > 1],
    )


def _remove(connection: Any, folder: Path) -> None:
    connection.close()
    shutil.rmtree(folder, ignore_errors=True)
