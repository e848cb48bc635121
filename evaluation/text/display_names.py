"""What the audience calls the file's columns and their groups. Every sentence that names one comes through here."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from . import grammar
from .numbers import MINUS, capital, listing

LONGEST_NAME = 60


@lru_cache(maxsize=2_000)
def name_key(name: str) -> str:
    """Reduce a column or a group to what is the same however it is typed."""
    return re.sub(r"(?<=\d),(?=\d{3})", "", " ".join(name.replace(MINUS, "-").split()).casefold())


class DisplayNames(NamedTuple):
    """A group's name is a label ("Blue-collar"), or a phrase that starts with a verb ("have no mortgage")."""

    columns: tuple[tuple[str, str], ...] = ()
    groups: tuple[tuple[tuple[str, str], str], ...] = ()

    @classmethod
    def of(cls, columns: Mapping[str, str], groups: Mapping[str, Mapping[str, str]]) -> "DisplayNames":
        return cls(
            tuple((name_key(column), name) for column, name in columns.items()),
            tuple(
                ((name_key(column), name_key(group)), name)
                for column, names in groups.items()
                for group, name in names.items()
            ),
        )

    def __bool__(self) -> bool:
        return bool(self.columns or self.groups)

    def column(self, column: str) -> str:
        return dict(self.columns).get(name_key(column)) or column

    def spaced(self, column: str) -> str:
        """The name that was given, or else the file's own with spaces for its underscores."""
        name = self.column(column)
        return re.sub(r"(?<=\w)_(?=\w)", " ", name) if name == column else name

    def quoted(self, column: str | None) -> str:
        return f"“{self.column(column or '')}”"

    def listing(self, columns: Iterable[str], most: int = 6) -> str:
        return listing(map(self.column, columns), most)

    def _given(self, column: str, group: str) -> str:
        return dict(self.groups).get((name_key(column), name_key(group)), "")

    def phrase(self, column: str, group: str) -> str:
        """What completes "78 in 100 …", if the group's name is a phrase."""
        return grammar.as_predicate(self._given(column, group))

    def group(self, column: str, group: str) -> str:
        """Name a group where its column has been named already."""
        return capital(self.phrase(column, group)) or self._given(column, group) or group

    def apart(self, column: str, groups: Sequence[str]) -> list[str]:
        """Name groups that must be told apart, as on an axis, even if two were given one name."""
        named = [self.group(column, group) for group in groups]
        uses = Counter(named)
        pairs = zip(named, groups, strict=True)
        return [name if uses[name] == 1 or name == group else f"{name} ({group})" for name, group in pairs]

    def record(self, fields: Mapping[str, Any], outcome: str = "") -> dict[str, Any]:
        """Rename a record of the JSON, which keeps the file's own names, for a sheet."""
        named = {key: self.column(fields[key]) for key in ("column", "explained_by") if fields.get(key)}
        if "column" in named and "group" in fields:
            named["group"] = self.group(fields["column"], fields["group"])
        if "class" in fields:
            named["class"] = self.group(outcome, fields["class"])
        return {**fields, **named}

    def statement(self, column: str, group: str) -> str:
        """Words such as "have no mortgage", or else "mortgage is “no”"."""
        return self.phrase(column, group) or f"{self.column(column)} is “{self.group(column, group)}”"

    def title(self, column: str, group: str) -> str:
        """Name a group that stands alone, as in a table's first column."""
        return capital(self.phrase(column, group) or f"{self.spaced(column)} is “{self.group(column, group)}”")

    def where(self, column: str, group: str, rows: str) -> str:
        """Complete "The model scores too low …". `rows` is the audience's word for them."""
        lead = f"for {rows} that" if self.phrase(column, group) else "where"
        return f"{lead} {self.statement(column, group)}"
