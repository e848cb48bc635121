"""Which periods are worse than those before, on any measure, with few false alarms.

A change counts only if it is both beyond luck and large enough to matter. A period is tested alone, and so is every
run of periods that reaches the latest: many small periods can show together what none does by itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import NormalDist, median
from typing import Generic, Protocol, Self, TypeVar

from .ranges import holm

RUN_ALARMS, SINGLE_ALARMS = 0.015, 0.005  # the shares of steady files that each kind of test may alarm on
_FEWEST_PAIRS = 5  # of neighbouring periods, to show how much a measure usually varies
_UNUSUAL = 2.5  # times the variance that luck explains
_MEDIAN_SQUARE = NormalDist().inv_cdf(0.75) ** 2


class Summable(Protocol):
    def __add__(self, other: Self, /) -> Self: ...


T = TypeVar("T", bound=Summable)


@dataclass(frozen=True)
class Change:
    """How much worse some rows are than their reference. Both are below 0 if they are better."""

    z: float = 0.0
    size: float = 0.0  # 1 is the least that matters

    def p_value(self, wobble: float = 1.0) -> float:
        return NormalDist().cdf(-self.z / wobble**0.5) if self.size >= 1 else 1.0


@dataclass(frozen=True)
class Declines:
    """Periods, by their keys."""

    worse: frozenset[int] = frozenset()
    doubtful: frozenset[int] = frozenset()  # they look much worse, but it could be luck
    ongoing: tuple[int, ...] = ()  # the worse ones that run up to the latest
    current: tuple[int, ...] = ()  # those of them since the last further fall
    is_level: bool = False  # whether the later half of those does about as well as the earlier


@dataclass(frozen=True)
class _Search(Generic[T]):
    totals: Mapping[int, T]
    compare: Callable[[T, T], Change]
    steps: Mapping[int, float]  # each period's z² against the one before

    def wobble(self, reference: Sequence[int]) -> float:
        """Real periods differ by more than luck. Neighbours show how much, whatever the trend."""
        squares = [self.steps[key] for key in reference if self.steps.get(key)]
        seen = median(squares) / _MEDIAN_SQUARE if len(squares) >= _FEWEST_PAIRS else 1.0
        return seen if seen > _UNUSUAL else 1.0

    def running(self, keys: Sequence[int]) -> list[T]:
        return list(accumulate(self.totals[key] for key in keys))

    def fall(self, keys: Sequence[int], approved: T | None) -> int | None:
        """Find the place from which the periods are worse than before. Recent places get more of the allowance."""
        before, since = self.running(keys), self.running(keys[::-1])[::-1]
        places = range(approved is None, len(keys))
        shares, found = sum(1 / (len(keys) - place) for place in places), []
        for place in places:
            change = self.compare(before[place - 1] if approved is None else approved, since[place])
            if change.p_value(self.wobble(keys[:place])) * (len(keys) - place) * shares < RUN_ALARMS:
                found.append((change.z, place))
        return max(found)[1] if found else None

    def recovery(self, run: Sequence[int], reference: T) -> int | None:
        """Find the place from which a run is clearly better again, and about as good as it was."""
        during, since = self.running(run), self.running(run[::-1])[::-1]
        changes = {place: self.compare(since[place], during[place - 1]) for place in range(1, len(run))}
        clear = [(each.z, place) for place, each in changes.items() if each.p_value() * len(changes) < 0.05]
        back = [(z, place) for z, place in clear if self.compare(reference, since[place]).size < 1]
        return max(back)[1] if back else None

    def alone(self, keys: Sequence[int], approved: T | None) -> tuple[set[int], set[int]]:
        """Test each period against the earlier ones that passed: the worse ones, and the doubtful."""
        reference, passed, p_values, doubtful = approved, list[int](), {}, set()
        for key in keys:
            if reference is not None:
                change = self.compare(reference, self.totals[key])
                p_values[key] = change.p_value(self.wobble(passed))
                doubtful |= {key} if change.size >= 2 and p_values[key] < 0.01 else set()
            if p_values.get(key, 1) * len(keys) >= SINGLE_ALARMS:
                passed.append(key)
                reference = approved or (self.totals[key] if reference is None else reference + self.totals[key])
        worse = {key for key, p in zip(p_values, holm([*p_values.values()]), strict=True) if p < SINGLE_ALARMS}
        return worse, doubtful - worse


def find_declines(totals: Mapping[int, T], compare: Callable[[T, T], Change], approved: T | None = None) -> Declines:
    """Judge complete periods, oldest first, against the `approved` totals or else the earlier periods."""
    keys, ongoing, dips = list(totals), list[int](), set[int]()
    pairs = pairwise(keys)
    search = _Search(totals, compare, {two: compare(totals[one], totals[two]).z ** 2 for one, two in pairs})
    while (start := search.fall(keys, approved)) is not None:
        keys, run = keys[:start], keys[start:]
        if (end := search.recovery(run, approved or search.running(keys)[-1])) is None:
            ongoing = run
            break
        keys, dips = keys + run[end:], dips | set(run[:end])
    worse, doubtful = search.alone(keys, approved)
    if not ongoing and keys and keys[-1] in worse:
        ongoing = keys[-1:]
    current = ongoing
    while (further := search.fall(current, None)) is not None:
        current = current[further:]
    halves = current[: len(current) // 2], current[len(current) // 2 :]
    is_level = len(current) > 1 and compare(*(search.running(half)[-1] for half in halves)).size < 1
    every = frozenset({*worse, *dips, *ongoing})
    return Declines(every, frozenset(doubtful), tuple(ongoing), tuple(current), is_level)
