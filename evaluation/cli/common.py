"""What the commands share: their flags, and their output."""

import json
from argparse import ArgumentParser, _ArgumentGroup
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..engines import ENGINES
from ..options.checking import kinds_in
from ..options.declared import OPTIONS, READING, Option
from ..render.writing import Inputs, Output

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
    add_options(parser, [name for name, option in OPTIONS.items() if option.group == READING])


def add_options(parser: ArgumentParser, names: Iterable[str], **helps: str) -> dict[str, _ArgumentGroup]:
    """Add the flags of these options, and give their groups by heading. `helps` replaces the usual help."""
    groups: dict[str, _ArgumentGroup] = {}
    for name in names:
        option = OPTIONS[name]
        if option.group not in groups:
            groups[option.group] = parser.add_argument_group(option.group)
        help = helps.get(name, option.help or "").replace("%", "%%")
        groups[option.group].add_argument(f"--{name.replace('_', '-')}", help=help, **_spelling(option))
    return groups


def _spelling(option: Option) -> dict[str, Any]:
    kinds = kinds_in(option.kind)
    if kinds[0] is bool:
        return {"action": "store_const", "const": True}
    kind, action = kinds[0] if kinds in ([int], [float]) else str, "append" if list in kinds else "store"
    return {"metavar": option.metavar, "choices": option.choices, "type": kind, "action": action, **option.flag}


def json_text(data: dict[str, Any]) -> str:
    return json.dumps(data, indent=2, allow_nan=False)
