"""Reads the arguments, runs the command that they name, writes its files and prints its text."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from ..engines import is_connection
from ..errors import InputError
from ..options.values import check_spelling
from ..render.plain import for_terminal
from ..render.writing import write_files
from ..version import __version__
from . import profile, report, resample, serve
from .common import CommandResult
from .process import Run

COMMANDS = (serve, report, profile, resample)


def _without_connections(message: str, arguments: Sequence[str]) -> str:
    """A URL in the wrong place would be quoted, password and all."""
    values = [each.partition("=")[2] if each.startswith("--") else each for each in arguments]
    for secret in filter(is_connection, values):
        for spelling in (secret, repr(secret)[1:-1], str(Path(secret))):
            message = message.replace(spelling, "(a connection)")
    return message


def _options(given: list[str]) -> dict[str, Any]:
    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            super().error(_without_connections(message, given))

    parser = Parser("plainscore", description="Turn a file of predictions into a business decision.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(metavar="COMMAND", help="with none, open the dashboard")
    for command in COMMANDS:
        command.add_to(commands.add_parser)
    return vars(parser.parse_args(given))


def run_command(given: list[str], run: Run) -> int:
    options = _options(given)
    try:
        for name in sorted(options.keys() - {"file"}):
            check_spelling(options[name], name)
        result: CommandResult = options.pop("run")(**options)
        run.outputs = result.outputs
        write_files(result.outputs, result.inputs)
        _print(result.text, run)
    except InputError as error:
        if run.stopped_by:
            raise
        # The commands share their readers, but not all of their options.
        flag = f"\nOption: --{error.setting.replace('_', '-')}" if error.setting and error.setting in options else ""
        print(for_terminal(_without_connections(f"plainscore: {error}{flag}", given)), file=sys.stderr)
        return 2
    return 0


def _print(text: str, run: Run) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
        if not isinstance(error, BrokenPipeError):  # as in `plainscore report FILE | head`
            cause = f"The results cannot be printed: {(error.strerror or 'unknown error').lower()}."
            cause += f" {run.about_its_files()}" if run.outputs else ""
            raise InputError(cause, "Send them somewhere else.") from error
