"""How a measure or an idea is declared, for any task. `V` is the task's view of one model."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from ..stats.ranges import Range
from ..text import numbers
from ..text.vocabulary import Vocabulary

V = TypeVar("V")
Meeting = Literal["Yes", "With care", "No"]
_THREE_PLACES = numbers.to_places(3)


@dataclass(frozen=True, kw_only=True)
class Term:
    """A glossary entry. In `meaning`, {rows} and {cases} stand for the audience's words."""

    name: str
    also: str = ""
    meaning: str
    example: str
    formula: str
    misleads: str
    meeting: Meeting

    def meaning_in(self, words: Vocabulary) -> str:
        return self.meaning.format(rows=words.all_rows, cases=words.all_cases)

    @property
    def scale(self) -> str:
        return ""


@dataclass(frozen=True, kw_only=True)
class Idea(Term, Generic[V]):
    in_file: Callable[[V], str]


@dataclass(frozen=True, kw_only=True)
class Measure(Term, Generic[V]):
    key: str
    compute: Callable[[V], float | None]
    by_chance: Callable[[V], float | None]  # what having no model scores
    range: Callable[[V], Range | None] = lambda _: None
    working: Callable[[V], str] = lambda _: ""  # the formula with this file's numbers in it
    spell: numbers.NumberFormat = _THREE_PLACES
    in_units: bool = False  # of the outcome, so that the audience's name for them follows it
    higher_is_better: bool | None = True
    bounds: tuple[float, float] = (0, 1)
    undefined_when: str = ""

    @property
    def scale(self) -> str:
        if self.higher_is_better is None:
            return ""
        unit = "%" if self.spell.is_share else ""
        low, high = (f"{numbers.decimal(edge * 100 if unit else edge)}{unit}" for edge in self.bounds)
        has_floor, has_ceiling = map(math.isfinite, self.bounds)
        span = "".join([f" from {low}" * has_floor, f" up to {high}" if has_ceiling else " upwards"])
        return f"{'Higher' if self.higher_is_better else 'Lower'} is better. It runs{span}."

    def why_undefined(self, view: V) -> str:
        return self.undefined_when

    def reading(self, view: V) -> str:
        value = self.compute(view)
        return f"Undefined: {self.why_undefined(view)}" if value is None else self.spell(value)

    def range_reading(self, view: V) -> str:
        return numbers.spelled_range(self.range(view), self.spell)

    def chance_reading(self, view: V) -> str:
        value = None if self.compute(view) is None else self.by_chance(view)
        return "" if value is None else self.spell(value)

    def in_file(self, view: V) -> str:
        if self.compute(view) is None:
            return f"{self.reading(view)}."
        sum_shown = " = ".join(filter(None, [self.working(view), self.reading(view)]))
        bounds, by_chance = self.range(view), self.chance_reading(view)
        plausibly = f", {numbers.plausibly(*map(self.spell, bounds))}" if bounds else ""
        return f"{sum_shown}{plausibly}." + (f" With no model: {by_chance}." if by_chance else "")


Glossary = Mapping[str, Sequence[Idea[Any] | Measure[Any]]]


@dataclass(frozen=True)
class Entry:
    term: Term
    meaning: str
    in_file: str


def entries(view: Any, sections: Glossary, search: str = "") -> dict[str, list[Entry]]:
    """Find the entries that match `search`, by section. With None for `view`, entries have no numbers."""
    words, wanted = view.words if view else Vocabulary(), search.strip().casefold()
    found = {
        section: [
            Entry(term, term.meaning_in(words), term.in_file(view) if view else "")
            for term in terms
            if wanted in f"{term.name} {term.also} {term.meaning}".casefold()
        ]
        for section, terms in sections.items()
    }
    return {section: each for section, each in found.items() if each}
