"""Checks options against their declarations: their types, their lengths and their tasks."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from pathlib import PurePath
from typing import Any, cast, get_args, get_origin

import msgspec
import numpy as np
import pandas as pd

from ..errors import InputError
from . import values
from .declared import OPTIONS, Options

_KINDS = {
    str: "text",
    float: "a number",
    int: "a whole number",
    bool: "True or False",
    bytes: "a file's bytes",
    list: "a list of names",
    dict: "a dictionary of the form that the manual shows",
}


def checked(given: Mapping[str, Any]) -> Options:
    """Give a caller's options in their declared types, less any that are None, or raise InputError."""
    options = {name: of_type(value, OPTIONS[name].kind, name) for name, value in given.items() if value is not None}
    for name, kept in shortened(options).items():
        cause = f"“{name}” takes at most {OPTIONS[name].longest} characters."
        raise InputError(cause, f"Shorten it: there is room for “{kept}”.", setting=name)
    return cast(Options, options)


def shortened(options: Mapping[str, Any]) -> dict[str, str]:
    """Give what fits of each text that is too long."""
    texts = {name: " ".join(text.split()) for name, text in options.items() if text and OPTIONS[name].longest}
    return {name: kept for name, text in texts.items() if (kept := text[: OPTIONS[name].longest]) != text}


def for_task(options: Options, task: str, task_name: str, also: Collection[str] = ()) -> Options:
    """Give the options as a task uses them: each read, and with defaults. Refuses any that the task cannot use."""
    given = {name: value for name, value in sorted(options.items()) if value is not None}
    for name, value in given.items():
        option = OPTIONS[name]
        if task not in option.tasks and name not in also:
            cause = f"“{name.replace('_', ' ').capitalize()}” means nothing for a file read as “{task_name.lower()}”."
            raise InputError(cause, "Leave it out, or choose another task.", setting=name)
        if value and option.choices and value not in option.choices:
            raise InputError(
                f"There is no {name} called “{value}”.", "Which one?", setting=name, choices=option.choices
            )
    usual = {name: each.default for name, each in OPTIONS.items() if each.default is not None and task in each.tasks}
    return cast(Options, usual | {name: OPTIONS[name].read(value, name) for name, value in given.items()})


def kinds_in(kind: Any) -> list[type]:
    """List the types in a union, with `list` for `list[str]`, and without None."""
    return [get_origin(each) or each for each in get_args(kind) if each is not type(None)]


def of_type(value: Any, kind: Any, name: str) -> Any:
    """Give a value in a type of the union `kind`. Text is read as on the command line: "500" as 500."""
    kinds = kinds_in(kind)
    try:
        plain = _plain(value)
        if not plain and plain is not None and not {type(plain), int, float} & set(kinds):
            plain = kinds[0]()  # any empty value says "none", as in segment=False
        if isinstance(plain, str) and str not in kinds:
            plain = [plain] if list in kinds else float(plain)
        if isinstance(plain, float) and int in kinds and plain.is_integer():
            plain = int(plain)
        msgspec.convert(plain, kind, builtin_types=(bytes,))  # only a check, as it would turn 500 into 500.0
    except (ValueError, OverflowError, RecursionError):
        raise wrong_type(value, name, ", or ".join(_KINDS[each] for each in kinds)) from None
    values.check_spelling(plain, name)
    return plain


def wrong_type(value: object, name: str, takes: str) -> InputError:
    given = ascii(value[:40]) if isinstance(value, str) else f"this {type(value).__name__}"
    return InputError(f"“{name}” cannot be {given}.", f"Give {takes}.", setting=name)


def _plain(value: Any) -> Any:
    """Python's own types, in place of the look-alikes that a notebook has to hand."""
    match value:
        case Decimal() | Fraction() | np.floating():
            return float(value)
        case _ if isinstance(value, np.integer | np.bool_ | np.str_ | np.ndarray):
            return _plain(value.tolist())
        case None | str() | float() | int() if not isinstance(value, int) or abs(value) < 1e308:
            return value
        case PurePath() | date() | Enum() | pd.Interval() | pd.Period():  # as a label may be
            return str(value)
        case bytes() | bytearray() | memoryview():
            return bytes(value)
        case Mapping() | pd.Series():
            return {str(key): _plain(each) for key, each in value.items()}
        case Iterable() if not isinstance(value, pd.DataFrame):
            return [_plain(each) for each in value]
    raise ValueError("No option takes this type.")
