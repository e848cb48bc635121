"""Names for the outcomes, values and groups of a data set, with or without the audience's words."""

from dataclasses import dataclass, replace

import numpy as np

from ...stats.profiling.grouping import Grouping
from ...text import numbers
from ...text.vocabulary import Vocabulary
from . import figures
from .dataset import Dataset, Variable, to_date


def quote(text: str) -> str:
    return f"“{text}”"


@dataclass(frozen=True)
class Noun:
    one: str
    many: str

    def n(self, number: float) -> str:
        return f"{numbers.count(number)} {self.one if numbers.is_one(number) else self.many}"


@dataclass(frozen=True)
class Naming:
    rows: Noun
    cases: Noun
    others: Noun
    happened: str
    rare_is_case: bool = True

    @classmethod
    def of(cls, dataset: Dataset, words: Vocabulary = Vocabulary()) -> "Naming":  # noqa: B008
        if words.rows and dataset.is_ranking:
            # The audience's rows are the queries.
            words = Vocabulary(rows=words.cases, rows_singular=words.cases_singular, rows_plural=words.cases_plural)

        def rows(kind: str) -> Noun:
            return Noun(f"{kind} {words.row}", f"{kind} {words.all_rows}")

        cases, others, happened = Noun(words.case, words.all_cases), rows("other"), words.happened()
        if outcome := dataset.outcome:
            happened = happened if words.outcome else f"were {quote(outcome.positive)}"
            rest = [name for name in outcome.classes if name != outcome.positive]
            if not words.cases:
                cases, others = rows(quote(outcome.positive)), rows(quote(rest[0])) if len(rest) == 1 else others
        return cls(Noun(words.row, words.all_rows), cases, others, happened)

    def with_rare(self, rare_is_case: bool) -> "Naming":
        return replace(self, rare_is_case=rare_is_case)

    @property
    def rare(self) -> Noun:
        return self.cases if self.rare_is_case else self.others

    @property
    def common(self) -> Noun:
        return self.others if self.rare_is_case else self.cases


def spell(variable: Variable, value: float) -> str:
    """A value as the reader knows it: a label, a date or a number."""
    if variable.is_labelled:
        return str(variable.labels[int(value)])
    if variable.kind == "date":
        return str(np.datetime_as_string(to_date(value), "D"))
    return figures.value(value, variable.precision)


def group_name(variable: Variable, grouping: Grouping, group: int) -> str:
    if group >= grouping.rest:
        return "(blank)" if group == grouping.blank else "(all the rest)"
    low, high = (spell(variable, float(ends[group])) for ends in (grouping.lows, grouping.highs))
    return low if low == high else f"{low} to {high}"


def group_phrase(variable: Variable, grouping: Grouping, group: int) -> str:
    """What completes "where the column is …"."""
    name = group_name(variable, grouping, group)
    if group >= grouping.rest:
        return "blank" if group == grouping.blank else "one of its rarer values"
    return quote(name) if variable.is_labelled else name
