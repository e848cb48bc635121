"""A trial's figures along the list, as one view may show them."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist

import numpy as np

from ....arrays import Ints
from ....stats import disclosure
from ....stats.counts import Counts
from ....stats.decision import Against, Contest, Verdict
from ....stats.ranges import Range
from ....stats.targeting import MeasuredShare, changed_share
from ....text.numbers import count
from ....text.vocabulary import Vocabulary
from ..trial.analysis import ArmEffect, Trial
from ..trial.telling import Telling
from .analysis import Advised, Reading, Uplift, readings

_BANDS = 5
_FEWEST_IN_A_BAND = 20  # rows of each arm


@dataclass(frozen=True)
class Band:
    start: float  # the length of the list above it
    reading: Reading
    mean_ranges: tuple[Range, Range]
    verdict: Verdict  # allowing for the number of bands
    share: MeasuredShare | None


def band_ends(uplift: Uplift, offered: Ints | None = None) -> Ints:
    """Cut the rows that were tried into fifths, or into fewer parts if an arm is small."""
    counts, reach = uplift.counts, uplift.reach
    fewest = min(arm.whole.rows for arm in uplift.outcome.arms)
    bands = int(np.clip(fewest // (2 * _FEWEST_IN_A_BAND), 2, _BANDS))
    lengths = np.arange(1, bands) / bands * counts.listed[reach]
    if offered is None:
        inner = [counts.position_nearest(each) for each in lengths]
    else:
        inner = [offered[disclosure.nearest(counts.listed[offered], each)] for each in lengths]
    last = reach if offered is None else offered[offered <= reach][-1]
    return np.unique([0, *np.minimum(inner, last), last])


def _bands(uplift: Uplift, ends: Ints) -> list[Band]:
    contrast, counts = uplift.outcome, uplift.counts
    lists = contrast.bands(counts, ends)
    margins, (low, high) = lists.mean_margins(), lists.edges(NormalDist().inv_cdf(1 - 0.025 / max(len(ends) - 1, 1)))

    def band(at: int, reading: Reading) -> Band:
        pairs = zip(reading.means, margins, strict=True)
        treated, control = (Range(mean - down[at], mean + up[at]) for mean, (down, up) in pairs)
        share = changed_share(lists, at) if contrast.is_yes_no else None
        verdict: Verdict = "better" if low[at] > 0 else "worse" if high[at] < 0 else "unclear"
        return Band(float(counts.listed[ends[at]]), reading, (treated, control), verdict, share)

    return [band(at, each) for at, each in enumerate(readings(lists, None)) if each]


@dataclass(frozen=True, eq=False)
class Along:
    """Positions are those of the exact counts, also in a report."""

    say: Telling
    uplift: Uplift
    position: int
    shown: Ints | None = None  # in a report, the only lists that have figures

    @property
    def trial(self) -> Trial:
        return self.say.trial

    @property
    def effect(self) -> ArmEffect:
        return self.uplift.effect

    @property
    def words(self) -> Vocabulary:
        return self.say.words

    @property
    def counts(self) -> Counts:
        return self.uplift.counts

    @property
    def doing(self) -> str:
        return self.say.doing(self.effect)

    @property
    def has_figures(self) -> bool:
        return bool(self.uplift.reach) and (self.shown is None or len(self.shown) > 0)

    def reading_at(self, position: int) -> Reading | None:
        return self.uplift.reading(position) if self.shown is None or position in self.shown else None

    @property
    def reading(self) -> Reading | None:
        return self.reading_at(self.position)

    @property
    def whole(self) -> Reading | None:
        """Of all the rows that were tried."""
        return self.reading_at(self.uplift.reach)

    def at_random(self, length: float) -> Reading | None:
        """A random list of so many of those."""
        if (whole := self.whole) is None or not 0 < length <= whole.length:
            return None
        part, fixed = length / whole.length, self.uplift.choice.fixed_cost
        found = Reading(length, whole.means, whole.extra * part, Range(*(each * part for each in whole.extra_range)))
        if whole.gain is None or whole.gain_range is None:
            return found
        gain, low, high = ((each + fixed) * part - fixed for each in (whole.gain, *whole.gain_range))
        return replace(found, gain=gain, gain_range=Range(low, high))

    @cached_property
    def curve(self) -> list[Reading]:
        positions = self.uplift.positions if self.shown is None else self.shown
        return list(filter(None, map(self.reading_at, positions.tolist())))

    @property
    def bands(self) -> list[Band]:
        if not self.has_figures:
            return []
        key = None if self.shown is None else self.shown.tolist()
        slot = "effect by band", self.uplift.finder.model.name, key is None
        return self.trial.memo.get(
            slot, (self.uplift, key), lambda: _bands(self.uplift, band_ends(self.uplift, self.shown))
        )

    @property
    def proposed(self) -> Advised:
        return self.uplift.proposed(self.position)

    @property
    def contest(self) -> Contest:
        """A report gives no gain that rests on figures which it must hide."""
        contest = self.proposed.contest
        return contest if self.has_figures else replace(contest, gain=None, interval=None)

    @cached_property
    def _share(self) -> tuple[int, MeasuredShare | None]:
        """Unless it is for a list that is advised, it may be used on high scores alone, and must not flatter them."""
        uplift, shares = self.uplift, []
        if not (uplift.reach and self.say.is_yes_no):
            return 0, None
        is_advised = self.proposed.position == self.position and self.proposed.contest.verdict == "better"
        for position in (self.position, *band_ends(uplift)[1:2].tolist() * (not is_advised)):
            if self.reading_at(position) and (share := changed_share(uplift.outcome.lists(self.counts, [position]))):
                shares.append((position, share))
        is_lower_at_the_top = len(shares) == 2 and shares[1][1].high < shares[0][1].estimate
        return shares[is_lower_at_the_top] if shares else (0, None)

    @property
    def share_position(self) -> int:
        return self._share[0]

    @property
    def share(self) -> MeasuredShare | None:
        """Of the cases on that list, the share that acting changes."""
        return self._share[1]

    # Words

    def the_list(self, position: int) -> str:
        """As in "call the top 1,000 customers"."""
        length, total = (
            float(count(each).replace(",", "")) for each in (self.counts.listed[position], self.counts.total)
        )
        if self.uplift.finder.model.labels_only and 0 < position < self.counts.levels:
            return f"the {self.words.n_rows(length)} that the model picked"
        return self.words.top(length, total)

    def name_of(self, against: Against) -> str:
        if against == "today":
            return "today's cut-off" if self.uplift.study.picked is None else "today's rule"
        return "a random list" if against == "random" else self.words.acting_on(against)

    @property
    def per_period(self) -> str:
        return f" per {self.words.period}" if self.words.period and self.say.view.options.get("volume") else ""
