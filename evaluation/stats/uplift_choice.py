"""Which list to act on, going by a trial, and whether it beats the other ways of choosing."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from ..arrays import Bools, Floats, Ints
from .counts import Counts
from .decision import Against, Contest, Verdict, verdict_of
from .disclosure import round_step
from .ranges import Z95, Range, two_sided_p
from .targeting import has_enough_cases
from .uplift import UpliftLists

FEWEST_LISTED = 10  # rows of each arm, on a list that may be advised
_SHARES = np.concatenate(([0.001, 0.002, 0.005, 0.01], np.arange(1, 50) / 50))
_SEED, _DRAWS, _FOLDS, _REPEATS = 0, 2000, 10, 100
WIDEST_LIST = 0.9  # of all rows; a longer one is everybody, but for luck
_SHORTEST_TO_REJECT = 0.1  # of the longest allowed; luck always leaves room for a shorter list to pay


def round_lengths(counts: Counts, reach: int, longest: float) -> Ints:
    """The positions among which a list is chosen. The outcomes have no say in them."""
    whole = float(counts.listed[reach])
    if not whole:
        return np.zeros(1, np.int64)
    lengths = _SHARES * whole
    steps = round_step(np.minimum(lengths / 2, whole / 100))
    within = counts.positions_within(np.append(np.round(lengths / steps) * steps, min(longest, whole)))
    # A tie that spans several of the lengths can be taken or left.
    beyond = within[counts.listed[np.minimum(within + 1, reach)] - counts.listed[within] > whole / 50] + 1
    return np.unique(np.concatenate(([0, reach], within, beyond)))


@dataclass(frozen=True, eq=False)
class Rival:
    """A way of working without the model: it acts on a random `share` of some rows, if it acts at all."""

    against: Against
    rows: UpliftLists | None = None  # one list
    share: float = 1.0
    fixed_cost: float = 0.0

    @cached_property
    def gain(self) -> float:
        return 0.0 if self.rows is None else self.share * float(self.rows.added[0]) - self.fixed_cost

    @cached_property
    def interval(self) -> Range:
        if self.rows is None:
            return Range(0.0, 0.0)
        return Range(*(self.share * float(edge[0]) - self.fixed_cost for edge in self.rows.edges()))

    @property
    def over_nobody(self) -> Contest:
        """Nothing about it was chosen on these rows, so its own range decides."""
        gain, interval = self.gain, self.interval
        p_value = _p_value(gain, gain - interval.low if gain > 0 else interval.high - gain)
        return Contest("nobody", verdict_of(gain, p_value), p_value, gain > 0, gain, interval)


NOBODY = Rival("nobody")


def _p_value(gain: float, margin: float, z: float = Z95) -> float:
    return two_sided_p(z * gain / margin) if margin > 0 else float(not gain)


@dataclass(frozen=True, eq=False)
class Choice:
    """The lists from nobody to everybody that the trial can speak for."""

    lists: UpliftLists
    fixed_cost: float = 0.0
    longest: float = math.inf

    @cached_property
    def gains(self) -> Floats:
        return self._lead(self.lists, NOBODY)

    @cached_property
    def is_allowed(self) -> Bools:
        return self.lists.lengths <= self.longest * (1 + 1e-12)

    @cached_property
    def candidates(self) -> Ints:
        """The lists that make use of the model."""
        lists = self.lists
        is_short = lists.lengths <= WIDEST_LIST * lists.lengths[-1]
        return np.flatnonzero(self.is_allowed & is_short & (lists.fewest_rows >= FEWEST_LISTED))

    @cached_property
    def best(self) -> int | None:
        """The best of those; of several, the shortest."""
        if not len(self.candidates):
            return None
        gains = self.gains[self.candidates]
        return int(self.candidates[np.argmax(gains >= gains.max() - 1e-10 * np.abs(gains).max())])

    def one(self, place: int) -> UpliftLists:
        return self.lists.contrast.down_to(self.lists.thresholds[[place]], self.lists.lengths[[place]])

    def fixed(self, place: int, against: Against, share: float = 1.0) -> Rival:
        """One of the lists, as a rival to the others."""
        is_empty = not (share and self.lists.lengths[place])
        return Rival(against, None if is_empty else self.one(place), share, self.fixed_cost)

    @cached_property
    def everybody(self) -> Rival:
        """Or as many at random as the limits allow."""
        share = min(self.longest / (float(self.lists.lengths[-1]) or 1), 1.0)
        return self.fixed(-1, "everybody" if share == 1 else "random", share)

    @cached_property
    def _root(self) -> Floats:
        """The symmetric square root of the candidates' covariance, from which their errors are drawn."""
        covariance = self.lists.covariance(self.lists)
        if (changes := self.lists.by_batch) is not None and (changes**2).sum() > covariance.trace():
            covariance = changes.T @ changes
        values, vectors = np.linalg.eigh(covariance[np.ix_(self.candidates, self.candidates)])
        return np.asarray(vectors * np.sqrt(np.maximum(values, 0)) @ vectors.T)

    @cached_property
    def estimate(self) -> float:
        """Choose the list on nine tenths of the trial and value it on the rest. The folds are drawn from the totals."""
        if self.best is None:
            return 0.0
        noise = np.random.default_rng(_SEED).standard_normal((_REPEATS, _FOLDS, len(self.candidates)))
        apart = math.sqrt(_FOLDS) * (noise - noise.mean(axis=1, keepdims=True)) @ self._root
        gains = self.gains[self.candidates]
        chosen = np.argmax(gains - apart / (_FOLDS - 1), axis=-1)
        return min(float(np.take_along_axis(gains + apart, chosen[..., None], -1).mean()), float(gains.max()))

    @cached_property
    def z(self) -> float:
        """How many standard errors a band needs for each of its edges to hold at all the candidates at once."""
        if self.best is None:
            return Z95
        errors = np.random.default_rng(_SEED).standard_normal((_DRAWS, len(self.candidates))) @ self._root
        spread = np.sqrt((self._root**2).sum(axis=0))
        scaled = errors[:, spread > 1e-6 * spread.max()] / spread[spread > 1e-6 * spread.max()]
        return max(float(np.quantile([scaled.max(1, initial=0), -scaled.min(1, initial=0)], 0.975)), Z95)

    def _lead(self, lists: UpliftLists, rival: Rival) -> Floats:
        return np.asarray(lists.added - self.fixed_cost * (lists.lengths > 0) - rival.gain)

    def contest(self, rival: Rival, one: UpliftLists, *, is_fixed: bool = False) -> Contest:
        """Set one list against a rival. None is expected to gain more than the best does, cross-fitted.

        A fixed list was not chosen on these rows, so it needs no allowance for hindsight.
        """
        z = Z95 if is_fixed else self.z
        lead, band = float(self._lead(one, rival)[0]), float(_margins(one, rival, z)[0][0])
        gain, above = lead if is_fixed else min(lead, self.estimate - rival.gain), _margins(one, rival, Z95)[1][0]
        # As for any list, half of what hindsight added counts as error.
        interval = Range(min(lead - band, gain), gain + math.hypot(above, Z95 * (lead - gain) / 2))
        if rival.rows is not None and not self._has_enough_cases:
            return Contest(rival.against, "unclear", 1.0, gain > 0, gain, interval, "too_few")
        # The band stands for so many separate tests.
        p_value = min(_p_value(lead, band, z) * 0.025 / NormalDist().cdf(-z), 1.0) if lead > 0 else 1.0
        verdict: Verdict = "better" if interval.low > 0 else "unclear"
        if gain < 0 and (lead + above < 0 if is_fixed else self._is_always_behind(rival)):
            verdict, p_value = "worse", 0.0
        return Contest(rival.against, verdict, p_value, gain > 0, gain, interval)

    @cached_property
    def _has_enough_cases(self) -> bool:
        return has_enough_cases(self.lists.contrast)

    def _is_always_behind(self, rival: Rival) -> bool:
        lengths = self.lists.lengths[self.candidates]
        judged = self.candidates[lengths >= _SHORTEST_TO_REJECT * lengths.max(initial=0)]
        at_best = self._lead(self.lists, rival) + _margins(self.lists, rival, Z95)[1]
        return bool(len(judged) and (at_best[judged] < 0).all())


def _margins(lists: UpliftLists, rival: Rival, z: float) -> tuple[Floats, Floats]:
    """How far each list's real lead could lie below and above its own."""
    if rival.rows is None:
        low, high = lists.edges(z)
        return lists.added - low, high - lists.added
    margin = z * np.sqrt(lists.variance_against(rival.rows, rival.share))
    return margin, margin
