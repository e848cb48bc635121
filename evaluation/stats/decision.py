"""The one decision: use, hold or reject, against the best that the business could do without the model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Literal

from .ranges import Z_FOR_POWER, Range, holm

Verdict = Literal["better", "worse", "unclear"]
Advice = Literal["use", "hold", "reject"]
Against = Literal["today", "naive", "constant", "commonest", "people", "everybody", "nobody", "random"]

_REASONS = {"better": "ahead", "worse": "behind", "unclear": "could_be_luck"}
MOST_TIMES_THE_ROWS = 10  # a lead that needs a larger test than this is too slight to plan one on


def verdict_of(lead: float, p_value: float) -> Verdict:
    return "unclear" if p_value >= 0.05 else "better" if lead > 0 else "worse"


@dataclass(frozen=True)
class Contest:
    """The model set against one way of working without it."""

    against: Against
    verdict: Verdict
    p_value: float  # two-sided, with no allowance for other models
    is_ahead: bool  # by luck or not
    gain: float | None = None  # in money, if costs were given
    interval: Range | None = None
    reason: str = ""  # a code, where there is more to say than the verdict
    is_recent: bool = False  # whether it rests only on the periods that still describe the model

    def among(self, others: Sequence[float]) -> "Contest":
        """Allow, by Holm's method, for other models that were tried, given their p-values."""
        if self.verdict == "unclear" or holm([self.p_value, *others])[0] < 0.05:
            return self
        return replace(self, verdict="unclear", reason="one_of_many")

    @property
    def times_the_rows(self) -> float | None:
        """How much larger a test would show the same lead four times in five, if there is a lead worth testing."""
        z = -NormalDist().inv_cdf(min(max(self.p_value / 2, 1e-300), 0.5))
        times = (Z_FOR_POWER / z) ** 2 if z else math.inf
        return max(times, 2.0) if self.is_ahead and times <= MOST_TIMES_THE_ROWS else None


def hardest(contests: Sequence[Contest]) -> Contest:
    """Pick the contest that decides. A model must win them all, and then its gain is counted in the first."""
    not_won = [each for each in contests if each.verdict != "better"]
    if not_won:
        return min(not_won, key=lambda each: (each.verdict != "worse", each.gain or 0.0))
    return replace(contests[0], p_value=max(each.p_value for each in contests))


@dataclass(frozen=True)
class Decision:
    """What every headline, badge and closing slide reads."""

    contest: Contest
    doubts: tuple[str, ...] = ()  # codes of findings that make the evidence unsound

    @property
    def advice(self) -> Advice:
        if self.contest.verdict == "worse":
            return "reject"
        return "use" if self.contest.verdict == "better" and not self.doubts else "hold"

    @property
    def is_use(self) -> bool:
        return self.advice == "use"

    @property
    def against(self) -> Against:
        return self.contest.against

    @property
    def reasons(self) -> tuple[str, ...]:
        """Codes, the one that decides first."""
        result = self.contest.reason or _REASONS[self.contest.verdict]
        doubts_decide = self.contest.verdict == "better" or "recent_decline" in self.doubts
        return (*self.doubts, result) if doubts_decide else (result, *self.doubts)
