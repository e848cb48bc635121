"""Which columns set groups of people apart. The name suggests it, and the values must bear it out."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np

from ..arrays import Ints
from ..tables import Column, Table
from ..tables.labels import means_yes
from ..tables.names import words
from ..tables.people_names import NamedTrait, Trait, is_unknown, sexes_of, trait_named
from ..tables.people_words import ETHNIC_GROUPS

# How a column gives an age or a birth. Without one, its values are groups as they stand.
Scale = Literal["years", "years_as_text", "days", "days_before", "year", "yyyymmdd", "serial_day", "date"]

OLDEST = 120
UNBORN = 2030  # a year of two digits under 70 is read as this century's
_ADULT = 16
_MOST_GROUPS = {"sex": 12, "nationality": 300, "ethnicity": 100, "religion": 100}
_MOST_OF_OTHER_TRAITS, _MOST_BANDS = 30, 12
_AGE_AS_TEXT = re.compile(r"(\d{1,3}(?:\.\d+)?) ?(?:\+|[^\W\d_]{1,6}\.?(?: old)?)?")


def age_in(label: str) -> float | None:
    """Read "34", "34 years" or "90+"."""
    found = _AGE_AS_TEXT.fullmatch(label)
    return float(found[1]) if found else None


def birth_years(column: Column) -> Ints:
    """Each date's year, whichever of day and month comes first, or 0 for none."""
    days, places = column.rough_days
    years = np.where(np.isnat(days), 0, days.astype("datetime64[Y]").astype(np.int64) + 1970)
    return np.where(years >= UNBORN, years - 100, years)[places]


def _numbers(column: Column) -> np.ndarray:
    numbers = column.rough_numbers()
    return np.asarray(numbers[np.isfinite(numbers)])


def _mostly_within(numbers: np.ndarray, low: float, high: float) -> bool:
    """Codes for a missing value, such as -1 or 999, may fill a good part of a column."""
    return len(numbers) > 0 and bool(((numbers >= low) & (numbers <= high)).mean() > 0.6)


def scale_of(column: Column, trait: Trait | None) -> Scale | None:
    if trait not in ("age", "birth"):
        return None
    if column.kind != "number":
        labels = [label for label in column.categories[:1000] if not is_unknown(label)]
        if trait == "birth":
            return "date" if (~np.isnat(column.rough_days[0])).sum() > len(labels) / 2 else None
        ages = sum(age_in(label) is not None for label in labels)
        return "years_as_text" if ages > max(_MOST_BANDS, 0.8 * len(labels)) else None
    numbers = _numbers(column)
    spans: dict[Scale, tuple[float, float]] = {"days_before": (-OLDEST * 366, -_ADULT * 365)}
    if trait == "age" or "days" in words(column.name):
        if len(np.unique(numbers)) <= _MOST_BANDS:
            return None  # codes for bands, or a flag
        spans |= {"years": (1, OLDEST), "days": (_ADULT * 365, OLDEST * 366)}
    else:
        spans |= {"year": (1880, 2100), "yyyymmdd": (1880_0000, 2100_0000), "serial_day": (3000, 50_000)}
    return next((scale for scale, span in spans.items() if _mostly_within(numbers, *span)), None)


def _has_few_values(column: Column, trait: Trait) -> bool:
    if column.kind not in ("category", "number") or (column.kind == "number" and column.has_fractions):
        return False
    return len(column.categories) <= _MOST_GROUPS.get(trait, _MOST_OF_OTHER_TRAITS)


def _evidence(column: Column, named: NamedTrait) -> Literal["enough", "some"] | None:
    """With only some, the file must show in another way that its rows are people."""
    trait, scale = named.trait, scale_of(column, named.trait)
    if column.kind in ("id", "empty") or (scale is None and (trait == "birth" or not _has_few_values(column, trait))):
        # Ages that were standardised for the model still sort people from young to old.
        is_scaled = trait == "age" and column.kind == "number" and _mostly_within(_numbers(column), -3, 3)
        return "some" if is_scaled else None
    if named.is_doubtful and trait != "birth" and scale is None:
        labels = [label for label in column.categories if not is_unknown(label)]
        if trait == "sex" and not all(means_yes(label) is not None for label in labels):
            return "enough" if {"female", "male"} <= set(sexes_of(labels)) else None  # a genre of film is none
        if trait == "sex" or (
            trait == "ethnicity" and any(words(each) & set(ETHNIC_GROUPS.split()) for each in labels)
        ):
            return "enough"
    if named.is_doubtful:
        return "enough" if "età" in column.name.lower() else "some"
    is_bare_age = trait == "age" and column.kind == "number" and len(words(column.name)) == 1
    return "some" if is_bare_age and np.median(np.abs(_numbers(column))) < _ADULT else "enough"


def people_columns(table: Table, among: Sequence[str]) -> list[str]:
    """Recognise the columns of sex, age, ethnicity and the like, from a sample of the rows."""
    named = {name: found for name in among if (found := trait_named(name))}
    evidence = {name: _evidence(table.sample.column(name), found) for name, found in named.items()}
    are_people = "enough" in evidence.values()
    return [name for name, seen in evidence.items() if seen and (are_people or named[name].names_a_person)]
