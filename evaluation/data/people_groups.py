"""A column as groups of people: ages in round bands, births by decade, and one group for all spellings of a value."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Literal

import numpy as np

from ..errors import InputError
from ..roles.people import OLDEST, UNBORN, Scale, age_in, scale_of
from ..tables.labels import means_yes
from ..tables.names import plain
from ..tables.people_names import Trait, is_unknown, sexes_of, trait_named
from .grouping import BLANK, MOST_GROUPS, REST, grouping
from .row_source import ColumnSource, Values

UNKNOWN = "(unknown)"
Meaning = Literal["female", "male", "aged", "born", "label", "rest", "unknown"]

_AGES = (0, 18, 25, 35, 45, 55, 65, OLDEST + 1)
_DECADES = range(1880, UNBORN + 1, 10)
_READS_AS_AN_AGE = re.compile(r"(?=.*\d\d)(?:\d|[-–+<>=≤≥ ]|to|and|or|under|over|up|plus|older|younger|years)+", re.I)


@dataclass(frozen=True)
class People:
    """One group."""

    name: str
    meaning: Meaning = "label"

    @property
    def is_one_group(self) -> bool:
        """The unknowns and the leftovers are shown, but are no group to compare."""
        return self.meaning not in ("rest", "unknown")


_UNKNOWN = People(UNKNOWN, "unknown")
_AGE_BANDS = [
    People(name, "aged")
    for name in ("under 18", *(f"{low} to {high - 1}" for low, high in pairwise(_AGES[1:-1])), "65 and over")
]


def people_in(columns: ColumnSource, name: str) -> tuple[list[People], Values]:
    """Sort rows into groups: the groups, and each row's place among them."""
    column, named = columns.table.sample.column(name), trait_named(name)
    trait = named.trait if named else "birth" if column.kind == "date" and _spans_lifetimes(columns, name) else None
    if column.kind in ("id", "empty"):
        cause = f"“{name}” {'is empty' if column.kind == 'empty' else 'identifies rows'}, so it forms no groups."
        raise InputError(cause, "Choose a column such as sex or age.", setting="protected")
    scale = scale_of(column, trait)
    if scale and scale != "years_as_text":
        return _in_bands(columns, name, scale)
    is_coded = column.kind == "number" and trait is not None and not column.has_fractions
    if column.kind == "category" or is_coded:
        return _by_label(columns, name, trait, scale)
    names, codes = grouping(columns, name)
    return [_UNKNOWN if each == BLANK else People(each) for each in names], codes


def _spans_lifetimes(columns: ColumnSource, name: str) -> bool:
    days = columns.table.sample.column(name).rough_days[0]
    days = days[~np.isnat(days)]
    return len(days) > 0 and bool(np.ptp(days) > np.timedelta64(30 * 365, "D"))


def _in_bands(columns: ColumnSource, name: str, scale: Scale) -> tuple[list[People], Values]:
    edges: Sequence[float]
    if scale in ("years", "days", "days_before"):
        groups, edges = _AGE_BANDS, [age * (1 if scale == "years" else 365.25) for age in _AGES]
        if scale == "days_before":
            groups, edges = groups[::-1], [0.125 - edge for edge in reversed(edges)]
    else:
        groups = [People(f"{each}s", "born") for each in _DECADES[:-1]]
        edges = [year * (10_000 if scale == "yyyymmdd" else 1) for year in _DECADES]
        if scale == "serial_day":  # as a spreadsheet counts days
            edges = [max((date(year, 1, 1) - date(1899, 12, 30)).days, 1) for year in _DECADES]
    return [_UNKNOWN, *groups], columns.cut(name, "protected", edges, by_year=scale == "date")


def _by_label(
    columns: ColumnSource, name: str, trait: Trait | None, scale: Scale | None
) -> tuple[list[People], Values]:
    column, entries, repeats, spread = columns.values(name, "protected")
    labels = list(map(str, column.categories))
    of_entries = column.labels().cat.codes.to_numpy()[entries]
    sizes = np.bincount(of_entries.astype(np.intp) + 1, repeats, len(labels) + 1)[1:]
    if scale == "years_as_text":
        groups, of_labels = _AGE_BANDS, [_band_of(age_in(label)) for label in labels]
    else:
        groups, of_labels = _merged(labels, sizes.tolist(), trait)
    places = {group: place for place, group in enumerate([*groups, _UNKNOWN])}
    codes = np.array([places[each] for each in (*of_labels, _UNKNOWN)], np.int8)
    return list(places), spread(codes[of_entries], len(groups))


def _band_of(age: float | None) -> People:
    return _UNKNOWN if age is None or age > OLDEST else _AGE_BANDS[int(np.searchsorted(_AGES, age, "right")) - 1]


def _merged(labels: list[str], sizes: list[float], trait: Trait | None) -> tuple[list[People], list[People]]:
    """The groups, each under its commonest spelling, and each label's group."""
    known = sorted((each for each in zip(labels, sizes, strict=True) if each[1] and not is_unknown(each[0])), key=_size)
    keys = dict(zip((label for label, _ in known), _keys([label for label, _ in known], trait), strict=True))
    totals, groups = Counter[str](), dict[str, People]()
    for label, size in known:
        totals[keys[label]] += round(size)
        groups.setdefault(keys[label], People(label, _meaning(label, keys[label], trait)))
    order = sorted(groups, key=lambda key: (-totals[key], key))
    if len(order) > MOST_GROUPS:
        groups |= dict.fromkeys(order[MOST_GROUPS - 1 :], People(REST, "rest"))
    shown = list(dict.fromkeys(groups[key] for key in order))
    if trait == "age":
        shown.sort(key=lambda group: _youngest_first(group.name))
    return shown, [groups[keys[label]] if label in keys else _UNKNOWN for label in labels]


def _size(entry: tuple[str, float]) -> tuple[float, str]:
    return -entry[1], entry[0]


def _bare(label: str) -> str:
    if any(letter.isalpha() and letter > "\u024f" for letter in label):
        return label.lower()  # outside the Latin script, a mark may be all that tells two words apart
    key = plain(label.lower()) + "".join(re.findall(r"[+=≤≥]|-$", label))
    return re.sub(r"(?<=\d) (?:to |minus )?(?=\d)", " ", key) or label


def _keys(labels: list[str], trait: Trait | None) -> list[str]:
    """Give a key that is equal for all spellings of one value, such as F and Female, or 18-24 and 18 – 24."""
    keys = list(map(_bare, labels))
    if trait == "sex" and any(sexes := sexes_of(labels)):
        return [f"is {sex}" if sex else key for sex, key in zip(sexes, keys, strict=True)]
    answers = list(map(means_yes, labels))
    if trait and trait != "age" and None not in answers and len(set(answers)) == 2:
        return list(map(str, answers))
    if trait in ("marital_status", "ethnicity", "religion"):
        # An initial stands for the one word that starts with it.
        longer = [{other for other in keys if len(other) > 2 and other[0] == key and key.isalpha()} for key in keys]
        return [min(found) if len(found) == 1 else key for key, found in zip(keys, longer, strict=True)]
    return keys


def _meaning(label: str, key: str, trait: Trait | None) -> Meaning:
    if trait == "sex" and key in ("is female", "is male"):
        return "female" if key == "is female" else "male"
    return "aged" if trait == "age" and _READS_AS_AN_AGE.fullmatch(label) else "label"


def _youngest_first(label: str) -> tuple[float, bool]:
    first = re.search(r"\d+", label)
    return (float(first[0]) if first else np.inf), not re.search(r"under|less|below|younger|up to|[<≤]", label.lower())
