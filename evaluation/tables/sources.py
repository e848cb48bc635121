"""From a path, bytes or a DataFrame to a table. The format is told from the content."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

import pandas as pd

from ..errors import InputError
from . import limits
from .formats.archives import unpack
from .formats.delimited import read_delimited
from .formats.frames import read_frame, read_json, read_parquet
from .formats.raw_table import RawTable, to_table
from .formats.text import LOADABLE, as_utf8
from .formats.workbook import read_workbook
from .layout import FileOptions
from .table import Table

_JSON_START = re.compile(rb'(\s*(```|//|#).*\n){0,20}\s*(\{\s*["}]|\[\s*([{\[]|\]\s*$))')
_MARKUP_START = re.compile(rb"\s*(<(!doctype|html|\?xml|table)|%PDF|\{\\rtf)", re.IGNORECASE)
_MOST_WRAPPINGS = 2  # such as a gzipped CSV in a zip archive


def read_table(
    source: Path | bytes | pd.DataFrame,
    name: str = "",
    options: FileOptions = FileOptions(),  # noqa: B008
    mentions: Sequence[str] = (),
) -> Table:
    """`mentions` are texts that name columns which will be needed, so that a long file is gone through once."""
    options.check()
    if isinstance(source, pd.DataFrame):
        return to_table(read_frame(source).in_format("DataFrame"), name, options)
    if isinstance(source, Path):
        name = name or source.name.encode(errors="replace").decode()
    data, packing = _read_path(source) if isinstance(source, Path) else _unpacked(io.BytesIO(source))
    grid = _read_bytes(data, options, mentions)
    grid.facts[1:1] = [("Compression", how) for how in packing]
    return to_table(grid, name, options)


def _unpacked(file: IO[bytes]) -> tuple[bytes, list[str]]:
    """Give a file's contents, and how they were packed. A packed file is itself never held in memory."""
    limits.check_size(file.seek(0, io.SEEK_END), limits.MAX_BYTES, "The file")
    file.seek(0)
    packing: list[str] = []
    while len(packing) < _MOST_WRAPPINGS and (inside := unpack(file)):
        file = io.BytesIO(inside[0])
        packing.append(inside[1])
    file.seek(0)
    return file.read(), packing


def _read_path(path: Path) -> tuple[bytes, list[str]]:
    try:
        if not path.is_file():  # a pipe has no size to check beforehand
            with path.open("rb") as pipe:
                return _unpacked(io.BytesIO(pipe.read(limits.MAX_BYTES + 1)))
        with path.open("rb", buffering=0) as file:  # a buffer's first bytes would be joined to a copy of the rest
            return _unpacked(file)
    except FileNotFoundError as error:
        raise InputError(f'There is no file at "{path}".', "Check its name and folder.") from error
    except OSError as error:
        fix = "Give the path of one file that you are allowed to read."
        raise InputError(f'"{path}" cannot be read: {(error.strerror or "unknown error").lower()}.', fix) from error


def _read_bytes(data: bytes, options: FileOptions, mentions: Sequence[str]) -> RawTable:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(data, options)
    if data.startswith((b"PAR1", b"PARE")) and b"\0" in data[:1000]:
        return read_parquet(data).in_format("Parquet")
    text, encoding, accented = as_utf8(data, options.encoding)
    if not re.search(rb"\S", text):
        raise InputError("The file is empty: it has no rows.", "Export it again with its rows.")
    if _MARKUP_START.match(text):
        raise InputError("The file is a web page or a document, not a table.", LOADABLE)
    if _JSON_START.match(text):
        grid = read_json(text)
    else:
        grid = read_delimited(text, options, mentions).in_format("Text with separated cells")
    grid.settled = replace(grid.settled, encoding=encoding)
    grid.facts.insert(1, ("Encoding", encoding))
    grid.accented = accented
    return grid
