"""One file set against the approved one. As over time, a change counts if it is beyond luck and large enough."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .decline import Change
from .ranges import Z95, Range, holm, two_sided_p
from .score_bands import Drift
from .track import Status

Direction = Literal["higher", "lower", "unclear"]
Estimate = tuple[float, Range | None]
ALARMS = 0.01  # the share of unchanged files that each test may alarm on
_SUSPICIOUS = 0.05


@dataclass(frozen=True)
class Differences:
    """None of it depends on the cut-off."""

    performance: Change | None  # None if either file has too few rows to judge
    shift: Drift
    chances: Change | None = None  # yes/no: whether the same scores bring fewer cases

    @property
    def status(self) -> Status:
        if self.performance is None:
            return "too_few"
        p_value = self.performance.p_value()
        return "worse" if p_value < ALARMS else "too_few" if p_value < _SUSPICIOUS else "steady"

    @property
    def has_improved(self) -> bool:
        return self.performance is not None and Change(-self.performance.z, -self.performance.size).p_value() < ALARMS

    @property
    def has_fewer_cases(self) -> bool:
        return self.chances is not None and self.chances.p_value() < ALARMS


def _p_value(one: Estimate, two: Estimate) -> float:
    """The margins that face each other add as squares, as in Newcombe's range for a difference."""
    (low, below), (high, above) = sorted((one, two), key=lambda each: each[0])
    if below is None or above is None or not (margin := math.hypot(below.high - low, high - above.low)):
        return 1.0
    return two_sided_p(Z95 * (high - low) / margin)


def directions(pairs: Sequence[tuple[Estimate, Estimate]]) -> list[Direction]:
    """Say which figures of independent files have moved beyond luck, by Holm. Each pair has the earlier one first."""
    adjusted = holm([_p_value(*pair) for pair in pairs])
    return [
        "unclear" if p_value >= ALARMS else "higher" if now[0] > before[0] else "lower"
        for (before, now), p_value in zip(pairs, adjusted, strict=True)
    ]
