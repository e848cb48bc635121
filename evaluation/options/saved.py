"""The settings file: the options that make a report, and none of its rows."""

from typing import Any

import msgspec

from ..data import Predictions
from ..document.presentation import ALL
from ..errors import InputError
from ..roles import ROLES
from .declared import OPTIONS, Options

FORMAT_VERSION = 2  # it added the entry `approved`, and began from the short story
MAX_SETTINGS_BYTES = 2 * 1024**2
_MARK = "plainscore_settings"


def dump(options: Options, predictions: Predictions) -> bytes:
    """Write a settings file. Roles are saved as settled, so that next month's file is read the same way or refused."""
    roles = {role: getattr(predictions.roles, role) for role in ROLES} | {
        "score": list(predictions.roles.score) or None
    }
    if not predictions.was_chosen("id"):
        del roles["id"]  # no figure rests on it
    if not predictions.was_chosen("date"):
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


def _from_format_1(saved: dict[str, Any]) -> dict[str, Any]:
    """It approved nothing. Any cut-off stays an option, until the settings are saved again."""
    if "approved" in saved:
        raise _refusal("Settings of format 1 cannot hold an approved rule.")
    # A deck then held every slide that was not dropped, so whoever dropped some had chosen the rest.
    return {"slides": [ALL], **saved} if saved.get("drop") else saved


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
        if version == 1:
            saved = _from_format_1(saved)
        return msgspec.convert(saved, Options)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _refusal(f"The settings file cannot be read: {error}.") from error
