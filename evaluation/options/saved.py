"""The settings file: the options that make a report, and none of its rows."""

from dataclasses import asdict
from typing import Any

import msgspec

from ..data import Predictions
from ..errors import InputError
from ..findings import Finding
from ..roles import ROLES
from ..tables import Table
from ..text.numbers import listing
from . import applying, values
from .declared import Options

FORMAT_VERSION = 1
MAX_SETTINGS_BYTES = 2 * 1024**2
_MARK = "plainscore_settings"


def dump(options: Options, predictions: Predictions) -> bytes:
    """Roles are saved as settled, so that next month's file is read the same way or refused."""
    roles = asdict(predictions.roles) | {"score": list(predictions.roles.score) or None}
    if not any(reason.role == "id" and reason.basis == "chosen" for reason in predictions.reasons):
        del roles["id"]  # no figure rests on it
    every: dict[str, Any] = {**options, **roles}
    in_order = {name: every[name] for name in Options.__annotations__ if every.get(name) is not None}
    return (
        msgspec.json.format(msgspec.json.encode({_MARK: FORMAT_VERSION, **in_order}, enc_hook=_plain_number), indent=2)
        + b"\n"
    )


def _plain_number(number: Any) -> Any:
    return number.item()  # NumPy's, from a notebook


def _refusal(cause: str, fix: str = "Save the settings again from Plainscore, or correct the file.") -> InputError:
    return InputError(cause, fix, setting="settings")


def load(content: bytes) -> Options:
    if len(content) > MAX_SETTINGS_BYTES:
        raise _refusal("That is not a settings file: it is larger than 2 MB.")
    try:
        saved = msgspec.json.decode(content.decode("utf-8-sig"), type=dict[str, Any])
        version = saved.pop(_MARK, None)
        if not isinstance(version, int) or version < 1:
            raise _refusal("That is not a Plainscore settings file.")
        if version > FORMAT_VERSION:
            raise _refusal(f"These settings have format {version}, from a newer Plainscore.", "Upgrade Plainscore.")
        if unknown := saved.keys() - Options.__annotations__.keys():
            raise _refusal(f"The settings file has an entry that is not an option: “{min(unknown)}”.")
        return msgspec.convert(saved, Options)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _refusal(f"The settings file cannot be read: {error}.") from error


def fitted(options: Options, *tables: Table | None) -> tuple[Options, list[Finding]]:
    """Saved options for a new file. A column that is gone stops the report, unless it only formed groups."""

    def is_gone(name: str) -> bool:
        for table in filter(None, tables):
            try:
                table.find(name)
            except InputError:
                continue
            return False
        return True

    payoff = options.get("payoff")
    amounts = [options.get("case_value") or 0, *(values.payoff_cells(payoff).values() if payoff else ())]
    one_column = {"today", *(role.name for role in ROLES.values() if role.names == "column")}
    named = [options.get(name) for name in Options.__annotations__ if name in one_column]
    from_columns = [name for name in map(values.amount, amounts) if isinstance(name, str)]
    needed = [*filter(None, named), *applying.names(options.get("score")), *from_columns]
    gone = [name for name in dict.fromkeys(needed) if is_gone(str(name)) and is_gone(str(name).removeprefix("-"))]
    groups = applying.names(options.get("segment"))
    gone_groups = [name for name in groups if is_gone(name)]
    if gone:
        every = listing((f"“{name}”" for name in dict.fromkeys([*gone, *gone_groups])), 100)
        fix = "Restore what is missing, or choose the roles again and save new settings."
        raise _refusal(f"The settings use {every}, which this file does not have.", fix)
    if not gone_groups:
        return options, []
    every = listing((f"“{name}”" for name in gone_groups), 100)
    message = f"The settings check the groups in {every}, which this file does not have. The rest were applied."
    kept: Options = {**options, "segment": [name for name in groups if name not in gone_groups]}
    return kept, [Finding("settings_column_gone", "warning", message)]
