"""The file of outcomes: how it is read and matched, and its name in whatever is said of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import partial

from ..arrays import Ints
from ..errors import InputError
from .layout import FileOptions
from .phrases import quoted
from .table import Table

PREFIX = "truth_"
_READING = [each.name for each in fields(FileOptions)]


@dataclass(frozen=True)
class SecondOptions:
    """What the user says about the second file. Whatever is None or empty is recognised."""

    key: tuple[str, ...] = ()  # the columns of the predictions that rows are matched by
    truth_key: tuple[str, ...] = ()  # and the second file's, in the same order
    truth_sheet: str | None = None
    truth_header_row: int | None = None
    truth_separator: str | None = None
    truth_encoding: str | None = None
    truth_decimal: str | None = None
    truth_date_order: str | None = None

    @property
    def reading(self) -> FileOptions:
        return FileOptions(**{name: getattr(self, PREFIX + name) for name in _READING})


SECOND_OPTIONS = [each.name for each in fields(SecondOptions)]


class SecondFile(Table):
    """A table whose lines, questions and errors say which file they are about."""

    def __init__(self, table: Table, options: SecondOptions = SecondOptions()) -> None:
        vars(self).update(vars(table), _typed={})
        self.options = options
        self.about = partial(_about, self.name)  # not a method, or its columns would keep it alive

    @classmethod
    def of(cls, table: Table) -> "SecondFile":
        return table if isinstance(table, cls) else cls(table)

    @classmethod
    def read(cls, read: Callable[[FileOptions], Table], name: str, options: SecondOptions) -> "SecondFile":
        try:
            return cls(read(options.reading), options)
        except InputError as error:
            raise _about(name, error) from error

    @property
    def spoken(self) -> str:
        return _spoken(self.name)

    def find(self, name: str, setting: str | None = None) -> str:
        try:
            return super().find(name, setting)
        except InputError as error:
            raise _about(self.name, error) from None

    def where(self, positions: Ints | Sequence[int], column: str = "") -> str:
        return f"{super().where(positions)} of {self.spoken}"


def _spoken(name: str) -> str:
    return quoted(name) if name else "the file of outcomes"


def _about(name: str, error: InputError) -> InputError:
    setting = PREFIX + error.setting if error.setting in _READING else error.setting or "truth"
    return InputError(f"In {_spoken(name)}: {error.cause}", error.fix, setting=setting, choices=error.choices)
