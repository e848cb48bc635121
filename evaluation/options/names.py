"""The options that give columns and their groups other names."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from ..tables import Table
from ..text.display_names import LONGEST_NAME, DisplayNames

NAMING_OPTIONS = ("column_names", "value_names")


class Nest(Action):
    """Gathers a repeated flag's words into a dictionary: each but the last is a key."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, values: Any, _: str | None = None) -> None:
        *outer, key, name = values
        inner = whole = getattr(namespace, self.dest) or {}
        for each in outer:
            inner = inner.setdefault(each, {})
        inner[key] = name
        setattr(namespace, self.dest, whole)


def tidied(given: Mapping[str, Any], setting: str) -> dict[str, Any]:
    """Give names, or dictionaries of them, each on one line and without those that are blank."""

    def one(name: str) -> str:
        if len(name := " ".join(name.split())) > LONGEST_NAME:
            fix = f"Shorten it: there is room for “{name[:LONGEST_NAME]}”."
            raise InputError(f"A display name takes at most {LONGEST_NAME} characters.", fix, setting=setting)
        return name

    read = ((key, one(each) if isinstance(each, str) else tidied(each, setting)) for key, each in given.items())
    return {key: each for key, each in read if each}


def check_columns(given: Mapping[str, Any], table: Table) -> None:
    """Refuses a name for a column that the file lacks, as a slip. Saved names may be for other files too."""
    for setting in NAMING_OPTIONS:
        for column in given.get(setting) or ():
            table.find(column, setting)


def display_names(options: Mapping[str, Any]) -> DisplayNames:
    return DisplayNames.of(*(tidied(options.get(name) or {}, name) for name in NAMING_OPTIONS))
