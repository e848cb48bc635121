"""One model at one cut-off, for one audience: what every sentence and chart is made from."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Self, TypeVar

from ...stats.confusion import Confusion
from ...stats.counts import Counts
from ...stats.cut_offs import shortest_threshold
from ...stats.groups import Group
from ...text.numbers import count
from ...text.vocabulary import Vocabulary
from .analysis import Analysis
from .analysis.shared import SharedAnalysis, SharedCard
from .analysis.todays_rule import TodaysRule
from .analysis.worth import Worth
from .scorecard import Scorecard

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class BinaryView:
    analysis: Analysis
    words: Vocabulary
    card: Scorecard
    position: int
    least_step: int = 1  # the fewest rows that a figure may be about
    _made: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, analysis: Analysis, words: Vocabulary, model: str | None = None) -> Self:
        card = analysis.card(model)
        return cls(analysis, words, card, analysis.position(card))

    def at(self, position: int) -> Self:
        return replace(self, position=position)

    @cached_property
    def suggested(self) -> Self:
        return self.at(self.analysis.suggested_position(self.card))

    @cached_property
    def exact(self) -> Self:
        """The same list as the dashboard sees it. A report takes names and verdicts from it, and never a count."""
        if isinstance(self.analysis, SharedAnalysis) and isinstance(self.card, SharedCard):
            position = int(self.card.marks[self.position])
            return replace(self, analysis=self.analysis.exact, card=self.card.exact, position=position)
        return self

    @property
    def counts(self) -> Counts:
        return self.card.counts

    @property
    def stops(self) -> list[int]:
        """The slider's: the usual ones, and the suggested and current lists, which may lie between them."""
        if not self.card.has_scores:
            return [self.position]
        return sorted({*self.card.stops.tolist(), self.suggested.position, self.position})

    @cached_property
    def cells(self) -> Confusion:
        return self.counts.confusion(self.position)

    @cached_property
    def squares(self) -> Confusion:
        return self.counts.squared_weights(self.position)

    @cached_property
    def tally(self) -> Confusion:
        """The cells, rounded for reading."""
        return self.cells.whole()

    @cached_property
    def random_tally(self) -> Confusion:
        return self.tally.whole_at_random()

    @property
    def typed_threshold(self) -> float | None:
        """The score that the user gave, if this is the list it makes."""
        cut_off, exact = self.analysis.settings.cut_off, self.exact
        if cut_off and cut_off.kind == "score" and exact.counts.position_of(cut_off.value) == exact.position:
            return cut_off.value
        return None

    @cached_property
    def threshold(self) -> float | None:
        """A short score that gives exactly this list."""
        typed = self.typed_threshold
        return shortest_threshold(self.exact.counts, self.exact.position) if typed is None else typed

    @cached_property
    def worth(self) -> Worth | None:
        return self.analysis.worth(self.card)

    @cached_property
    def rule(self) -> TodaysRule | None:
        return self.analysis.rule(self.card)

    @property
    def segments(self) -> tuple[Group[Counts], ...]:
        return self.analysis.segments(self.card)

    @property
    def the_list(self) -> str:
        """As in "call the top 1,000 customers"."""
        tally = self.tally
        if self.card.has_scores or tally.listed in (0, tally.total):
            return self.words.top(tally.listed, tally.total)
        return f"the {self.words.n_rows(tally.listed)} that the model picked"

    @property
    def the_list_of_all(self) -> str:
        """As in "call the top 1,000 of 10,000 customers"."""
        tally = self.tally
        if not self.card.has_scores or tally.listed in (0, tally.total):
            return self.the_list
        return f"the top {count(tally.listed)} of {self.words.n_rows(tally.total)}"

    @property
    def per_period(self) -> str:
        """Follows an amount or a count, when the user has given the real volume."""
        return f" per {self.words.period}" if self.card.population.volume and self.words.period else ""

    @property
    def per_volume(self) -> str:
        """Follows an amount that is not for the file's own rows."""
        return self.per_period or (f" per {self.words.n_rows(self.tally.total)}" if self.card.is_scaled else "")

    @property
    def evidence(self) -> str:
        """Marks what was measured, as against what is expected next time."""
        return "on past results" if self.per_volume else "in this file"

    @property
    def scope(self) -> str:
        """Completes a label such as "Gain …"."""
        return f"{self.per_volume}, {self.evidence}".lstrip(", ")

    @property
    def roughly(self) -> str:
        """Scaled counts are estimates; counts from the file are not."""
        return "about " if self.card.is_scaled else ""


def once_per_view(make: Callable[[BinaryView], T]) -> Callable[[BinaryView], T]:
    """For what several sentences need, since a report writes them all at each of some 200 stops."""

    @wraps(make)
    def remembered(view: BinaryView) -> T:
        if make not in view._made:
            view._made[make] = make(view)
        made: T = view._made[make]
        return made

    return remembered
