"""The settings file: the options that make a report, and none of its rows."""

from typing import Any, cast

import msgspec

from ..data import Predictions
from ..errors import InputError
from ..findings import Finding
from ..roles import ROLES
from ..tables import Table
from ..text.numbers import listing
from .checking import shortened
from .declared import OPTIONS, Options

FORMAT_VERSION = 1
MAX_SETTINGS_BYTES = 2 * 1024**2
_MARK = "plainscore_settings"


def dump(options: Options, predictions: Predictions) -> bytes:
    """Write a settings file. Roles are saved as settled, so that next month's file is read the same way or refused."""
    roles = {role: getattr(predictions.roles, role) for role in ROLES} | {
        "score": list(predictions.roles.score) or None
    }
    if not any(reason.role == "id" and reason.basis == "chosen" for reason in predictions.reasons):
        del roles["id"]  # no figure rests on it
    if not any(reason.role == "date" and reason.basis == "chosen" for reason in predictions.reasons):
        roles["date"] = roles["date"] and None  # it is recognised again, if the next file has one
    timeline, is_limited = predictions.timeline, {"capacity", "budget"} & options.keys()
    if timeline and len(timeline.calendar) > 1 and is_limited and not {"period", "volume"} & options.keys():
        options = {**options, "period": timeline.calendar.every}  # a shorter file would choose a shorter one
    every: dict[str, Any] = {**options, **roles}
    in_order = {name: every[name] for name in OPTIONS if every.get(name) is not None}
    content = msgspec.json.encode({_MARK: FORMAT_VERSION, **in_order}, enc_hook=lambda number: number.item())  # NumPy's
    return msgspec.json.format(content, indent=2) + b"\n"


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
        if unknown := saved.keys() - OPTIONS.keys():
            raise _refusal(f"The settings file has an entry that is not an option: “{min(unknown)}”.")
        return msgspec.convert(saved, Options)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _refusal(f"The settings file cannot be read: {error}.") from error


def _columns_in(value: Any, name: str) -> list[str]:
    read = OPTIONS[name].read(value, name) if value and OPTIONS[name].names_columns else None
    parts = read.values() if isinstance(read, dict) else read if isinstance(read, list) else [read]
    return [part for part in parts if part and isinstance(part, str)]


def adapted(options: Options, *tables: Table | None) -> tuple[Options, list[Finding]]:
    """Adapt saved options to a new file. A column that is gone stops the report, unless it only formed groups."""

    def is_gone(name: str) -> bool:
        return not any(table.get(name) for table in tables if table)

    named = {name: _columns_in(options.get(name), name) for name in OPTIONS}
    groups = named.pop("segment")
    gone = [name for names in named.values() for name in names if is_gone(name) and is_gone(name.removeprefix("-"))]
    gone_groups = [name for name in groups if is_gone(name)]
    every = listing((f"“{name}”" for name in dict.fromkeys([*gone, *gone_groups])), 100)
    if gone:
        fix = "Restore what is missing, or choose the roles again and save new settings."
        raise _refusal(f"The settings use {every}, which this file does not have.", fix)
    changes: dict[str, Any] = shortened(options)
    findings = [
        Finding("settings_text_cut", "note", f"“{name}” in the settings is too long, and was cut to “{kept}”.")
        for name, kept in changes.items()
    ]
    if gone_groups:
        changes["segment"] = [name for name in groups if name not in gone_groups]
        message = f"The settings check the groups in {every}, which this file does not have. The rest were applied."
        findings.append(Finding("settings_column_gone", "warning", message))
    return cast(Options, {**options, **changes}), findings
