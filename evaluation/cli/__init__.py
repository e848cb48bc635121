"""The command line: a thin layer over the code that the pages use. Each command is one module."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ..engines import is_connection
from ..errors import InputError
from ..options.values import check_spelling
from ..reports.plain import for_terminal
from ..version import __version__
from . import profile, report, resample, serve

COMMANDS = (serve, report, profile, resample)


def _without_connections(message: str, arguments: Sequence[str]) -> str:
    """A URL in the wrong place would be quoted, password and all."""
    values = [each.partition("=")[2] if each.startswith("--") else each for each in arguments]
    for secret in filter(is_connection, values):
        for spelling in (secret, repr(secret)[1:-1], str(Path(secret))):
            message = message.replace(spelling, "(a connection)")
    return message


def main(arguments: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            super().error(_without_connections(message, given))

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that lacks a label's letters still gets its report
    # Unhandled, this signal would leave DuckDB's temporary copy of the rows behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    parser = Parser("plainscore", description="Turn a file of predictions into a business decision.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(metavar="COMMAND", help="with none, open the dashboard")
    for command in COMMANDS:
        command.add_to(commands.add_parser)
    options = vars(parser.parse_args(given or ["serve"]))
    try:
        for name in sorted(options.keys() - {"file"}):
            check_spelling(options[name], name)
        options.pop("run")(**options)
        sys.stdout.flush()
    except InputError as error:
        # The commands share their readers, but not all of their options.
        flag = f"\nOption: --{error.setting.replace('_', '-')}" if error.setting and error.setting in options else ""
        print(for_terminal(_without_connections(f"plainscore: {error}{flag}", given)), file=sys.stderr)
        return 2
    except BrokenPipeError:  # as in `plainscore report FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
