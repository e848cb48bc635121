"""Which of two models is better on the rows that they share: one procedure, for any paired test."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Generic, Protocol, TypeVar

from .ranges import holm

_MOST_IN_EVERY_PAIR = 10


class Named(Protocol):
    @property
    def name(self) -> str: ...


class PairedTest(Protocol):
    @property
    def p_value(self) -> float | None: ...

    @property
    def lead(self) -> float:
        """By how much the first is better, or 0 if the rows are too few to name a winner."""


M = TypeVar("M", bound=Named)
P = TypeVar("P", bound=PairedTest)


@dataclass(frozen=True, eq=False)
class Comparison(Generic[M, P]):
    """Two models on the rows that both have scored."""

    first: M
    second: M
    pair: P
    adjusted_p: float | None = None

    @property
    def names(self) -> tuple[str, str]:
        return self.first.name, self.second.name

    @property
    def winner(self) -> str | None:
        is_clear = self.adjusted_p is not None and self.adjusted_p < 0.05 and self.pair.lead
        return self.names[self.pair.lead < 0] if is_clear else None


def are_many(models: Sized) -> bool:
    return len(models) > _MOST_IN_EVERY_PAIR


def hubs_among(models: Sequence[M], chosen: Named, merit: Callable[[M], float]) -> set[str] | None:
    """Of many models, the two that are compared with all the rest: the chosen and the best. None if they are few."""
    return {chosen.name, max(models, key=merit).name} if are_many(models) else None


def compare_all(
    models: Sequence[M], compare: Callable[[M, M], Comparison[M, P] | None], hubs: set[str] | None = None
) -> tuple[Comparison[M, P], ...]:
    """Compare every two models that can be paired, or every two with one of the `hubs`, with Holm's correction.

    The best was picked by looking, so the pairs that are passed over count in the correction too.
    """
    pairs = list(combinations(models, 2))
    wanted = [both for both in pairs if hubs is None or hubs & {each.name for each in both}]
    found = [comparison for both in wanted if (comparison := compare(*both))]
    p_values = [1.0 if each.pair.p_value is None else each.pair.p_value for each in found]
    adjusted = holm(p_values + [1.0] * (len(pairs) - len(wanted)))
    return tuple(
        replace(each, adjusted_p=None if each.pair.p_value is None else p)
        for each, p in zip(found, adjusted, strict=False)
    )
