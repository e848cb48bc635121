"""What the commands share: the options for reading a file, and their output."""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from ..engines import ENGINES
from ..render.writing import Inputs, Output
from ..tables import FileOptions

AddParser = Callable[..., ArgumentParser]


@dataclass(frozen=True)
class CommandResult:
    """What a command has to print and to write, and the files that it read."""

    text: str
    outputs: Sequence[Output] = ()
    inputs: Inputs = field(default_factory=dict)


def add_engine(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("large tables (FILE may be a Parquet folder, a quoted glob or a URL)").add_argument
    add("--table", metavar="NAME", help="the table or view, when FILE is a connection URL")
    add("--engine", choices=ENGINES, help="for files; DuckDB by default for those that memory cannot take")


def add_file(parser: ArgumentParser, kind: type = Path) -> None:
    parser.add_argument("file", type=kind, metavar="FILE", help="CSV, Excel, Parquet or JSON")
    parser.add_argument("--json", dest="as_json", action="store_true", help="print one JSON object")
    group = parser.add_argument_group("reading the file (recognised unless given)")
    group.add_argument("--sheet", metavar="NAME")
    group.add_argument("--header-row", type=int, metavar="N", help="the line with the column names; 0 for none")
    group.add_argument("--separator", metavar="CHAR", type=lambda text: "\t" if text in ("tab", r"\t") else text)
    group.add_argument("--encoding", metavar="NAME")
    group.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    group.add_argument("--date-order", choices=["day-first", "month-first"])


def take_file_options(options: dict[str, Any]) -> FileOptions:
    return FileOptions(**{each.name: options.pop(each.name) for each in fields(FileOptions)})


def json_text(data: dict[str, Any]) -> str:
    return json.dumps(data, indent=2, allow_nan=False)
