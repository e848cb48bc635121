"""Saved settings, fitted to next month's file. Only what the model's figures rest on must be there."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast

from ..errors import InputError
from ..findings import Finding
from ..roles.signals import outcome_name
from ..tables import Table
from ..text.numbers import listing
from .applying import names
from .approval import read_approval
from .checking import shortened
from .declared import OPTIONS, Options
from .values import multiples

_OF_A_TRIAL = ("treatment", "after")
_OF_GROUPS = ("segment", "protected")


def _columns_in(value: Any, name: str) -> list[str]:
    read = OPTIONS[name].read(value, name) if value and OPTIONS[name].names_columns else None
    parts = read.values() if isinstance(read, dict) else read if isinstance(read, list) else [read]
    return [part for part in parts if part and isinstance(part, str)]


def _quoted(columns: Collection[str]) -> str:
    return listing((f"“{name}”" for name in dict.fromkeys(columns)), 100)


@dataclass
class Fitting:
    """Read each file through `table`, and then `fit` the options to them."""

    options: Options
    saved: Collection[str]  # the options that come from the settings. Those given beside them are never changed.
    findings: list[Finding] = field(default_factory=list)

    def _change(self, **changes: Any) -> None:
        changed = {**self.options, **changes}
        self.options = cast(Options, {name: value for name, value in changed.items() if value is not None})

    def table(self, read: Callable[[Options], Table], setting: str = "sheet") -> Table:
        """Read a file. If it has no sheet of the saved name, take the one with the columns that the settings use."""
        wanted = self.options.get(setting) if setting in self.saved else None
        try:
            table = read(self.options)
        except InputError as error:
            if not wanted or error.setting != setting or wanted in error.choices:
                raise
            return self._other_sheet(read, setting, error)
        if wanted and (others := [name for name in table.layout.sheets if name != table.layout.settled.sheet]):
            message = f"The sheet “{wanted}” was read, as the settings name it, and not {_quoted(others)}."
            self.findings.append(Finding("settings_sheet", "note", message))
        return table

    def _other_sheet(self, read: Callable[[Options], Table], setting: str, error: InputError) -> Table:
        needed = self._own_predictions if setting == "sheet" else map(outcome_name, names(self.options.get("actual")))
        columns, fitting = list(needed), {}
        for sheet in error.choices:
            with suppress(InputError):  # such as a sheet of notes
                if all(map((table := read(cast(Options, {**self.options, setting: sheet}))).get, columns)):
                    fitting[sheet] = table
        if len(fitting) != 1:
            raise InputError(error.cause, error.fix, setting=setting, choices=list(fitting) or error.choices) from None
        ((sheet, table),) = fitting.items()
        message = f"There is no sheet “{self.options.get(setting)}”, so “{sheet}” was read, which has the same columns."
        self.findings.append(Finding("settings_sheet", "note", message))
        self._change(**{setting: sheet})
        return table

    @property
    def _own_predictions(self) -> tuple[str, ...]:
        """The columns of the model in use. For several classes, a rival's cannot be told from its own by name."""
        options, scores = self.options, names(self.options.get("score"))
        approved = read_approval(entry).order.model if (entry := options.get("approved")) else None
        own = options.get("model") or (approved if approved in scores else next(iter(scores), None))
        if options.get("task") == "multiclass" or own not in scores:
            return (*scores, *names(options.get("predicted")))
        return names(own)

    def fit(self, table: Table, truth: Table | None) -> Options:
        """Give the options for these tables. Raises InputError if a column that a figure rests on is gone."""
        self._find_the_outcome(table, truth)

        def is_gone(name: str, option: str) -> bool:
            if table.get(name) or (truth and truth.get(name) and option not in ("score", "predicted")):
                return False
            return not (truth and truth.get(outcome_name(name)) and table.get(outcome_name(name)))

        gone = {
            option: [
                name
                for name in _columns_in(self.options.get(option), option)
                if all(is_gone(column, option) for column, _ in multiples(name))
            ]
            for option in OPTIONS
        }
        gone = {option: columns for option, columns in gone.items() if columns}
        spare = {option: columns for option, columns in gone.items() if self._can_do_without(option, columns)}
        if gone.keys() - spare.keys():
            every = _quoted([name for option in sorted(gone, key=spare.__contains__) for name in gone[option]])
            fix = "Restore what is missing, or choose the roles again and save new settings."
            raise InputError(f"The settings use {every}, which this file does not have.", fix, setting="settings")
        for name, kept in shortened(self.options).items():
            message = f"“{name}” in the settings is too long, and was cut to “{kept}”."
            self.findings.append(Finding("settings_text_cut", "note", message))
            self._change(**{name: kept})
        for option, columns in spare.items():
            self._do_without(option, columns)
        return self.options

    def _find_the_outcome(self, table: Table, truth: Table | None) -> None:
        """Where both files had the outcome's name, the settings have the name that it took once they were joined."""
        saved = self.options.get("actual") or ""
        plain = outcome_name(saved)
        if truth and saved and "actual" in self.saved and not any(each.get(plain) for each in (table, truth)):
            self._take_the_only_outcome(table, truth, saved)
        if plain == saved or table.get(saved) or (truth and truth.get(saved)):
            return
        predictions = (*names(self.options.get("score")), *names(self.options.get("predicted")))
        if truth and truth.get(plain):
            self._change(actual=plain)
        elif truth is None and table.get(plain) and plain not in predictions:
            message = f"The settings took “{plain}” from a second file. With none given, this file's own was used."
            self.findings.append(Finding("settings_outcome_moved", "warning", message))
            self._change(actual=plain)

    def _take_the_only_outcome(self, table: Table, truth: Table, saved: str) -> None:
        """Outcomes come back from another system under its own name. Beside the key alone, that leaves no doubt."""
        own = [name for name in truth.columns if not table.get(name)]
        if len(own) == 1 and len(truth.columns) > 1 and not (table.get(saved) or truth.get(saved)):
            message = f"The settings use “{saved}”, which neither file has. The outcomes were taken from “{own[0]}”."
            self.findings.append(Finding("settings_outcome_moved", "warning", message))
            self._change(actual=own[0])

    def _can_do_without(self, option: str, columns: Collection[str]) -> bool:
        if option in ("score", "predicted"):
            return option in self.saved and not set(columns) & set(self._own_predictions)
        return option in _OF_GROUPS or (
            option in self.saved and option in ("id", "split", "cluster", "date", *_OF_A_TRIAL)
        )

    def _do_without(self, option: str, columns: Collection[str]) -> None:
        kept = [name for name in _columns_in(self.options.get(option), option) if name not in columns]
        self._change(**{option: kept if option in (*_OF_GROUPS, "score", "after") else None})
        if option == "score" and isinstance(turned := self.options.get("lower_is_likelier"), list):
            self._change(lower_is_likelier=[name for name in turned if name not in columns] or None)
        if option == "date":
            self._change(every=None)
        if option == "treatment":
            self._change(control=None, deck=None if self.options.get("deck") == "trial" else self.options.get("deck"))
        if option in _OF_A_TRIAL:
            return  # a trial's settings are meant for the lists that follow it
        lacks = f"{_quoted(columns)}, which this file does not have"
        if option in _OF_GROUPS:
            message = f"The settings check the groups in {lacks}. The rest were applied."
        elif option == "cluster":
            message = f"The settings tell repeated rows by {lacks}. If rows do repeat, the ranges are too narrow."
        else:
            message = f"The settings name {lacks}. The model in use is judged without that."
        is_a_warning = option in (*_OF_GROUPS, "cluster")
        self.findings.append(Finding("settings_column_gone", "warning" if is_a_warning else "note", message))
