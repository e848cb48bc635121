"""What was approved: the rule that makes the list, the decision on it, and the file's totals to compare with.

It is the entry `approved` of a settings file. That file is passed around, so it holds only what a report could.
"""

import hashlib
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..stats.cut_offs import CutOff
from ..stats.decision import Advice, Against
from ..stats.score_bands import BandTotals, FrozenBands

Rows = Annotated[int, msgspec.Meta(ge=0, le=10**15)]
Size = Annotated[float, msgspec.Meta(ge=0, le=1e100)]
Factor = Annotated[float, msgspec.Meta(ge=1e-50, le=1e50)]
Sum = Annotated[float, msgspec.Meta(ge=-1e100, le=1e100)]
_MOST_BANDS = 200


class _Entry(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class ListRule(_Entry, frozen=True):
    """Where the list ends: at a score, or at a length. For several classes, the score is the model's confidence."""

    kind: Literal["score", "length"]
    value: Sum  # a length is in the report's own rows: weighted, and for one period where there is a volume
    is_typed: bool = False  # whether the user gave this very score

    def __post_init__(self) -> None:
        if self.kind == "length" and self.value < 0:
            raise ValueError("A list cannot be shorter than nothing")

    @property
    def cut_off(self) -> CutOff:
        return CutOff("score" if self.kind == "score" else "count", self.value)


class RankedBy(_Entry, frozen=True):
    """What the rows were ranked by. A rule and its bands mean nothing in any other order."""

    task: str
    model: str
    positive: str = ""
    lower_is_likelier: bool = False  # of the model's own scores
    labels_only: bool = False
    worth: str = ""  # ranked by expected worth: the amounts that it is made from
    k: int = 0  # rankings: the places that count, and how
    gain: str = ""


class StoredBand(_Entry, frozen=True):
    """The file's own rows from one edge to the next, not scaled. Each pair has the cases, and then the others."""

    rows: Rows
    cases: Rows = 0
    edge: Sum | None = None  # its least likely score; the last band has none
    weights: tuple[Size, Size] | None = None  # if rows have weights, like the next
    squares: tuple[Size, Size] | None = None
    amounts: tuple[tuple[Sum, Size], ...] = ()  # the sum and the sum of squares of each of `StoredBands.summed`

    def __post_init__(self) -> None:
        if self.cases > self.rows:
            raise ValueError("A band has more cases than rows")
        if [each > 0 for each in self.weights or ()] != [each > 0 for each in self.squares or ()]:
            raise ValueError("A band's weights and their squares do not agree")


class StoredBands(_Entry, frozen=True):
    """Totals by band, likeliest first."""

    bands: Annotated[tuple[StoredBand, ...], msgspec.Meta(min_length=1, max_length=_MOST_BANDS)]
    listed: Rows | None = None  # how many of them were the list; None if it held too few rows to stand alone
    widening: Annotated[float, msgspec.Meta(ge=1, le=1e15)] = 1.0  # of variances, where rows come in clusters
    summed: tuple[tuple[str, Literal["cases", "others"]], ...] = ()  # columns of amounts, and over which rows

    def __post_init__(self) -> None:
        edges = [band.edge for band in self.bands[:-1] if band.edge is not None]
        steps = {(one > two) - (one < two) for one, two in pairwise(edges)}
        if len(edges) < len(self.bands) - 1 or steps not in ({1}, {-1}, set()):
            raise ValueError("The bands' edges are not in order")
        if not self.totals.total or (self.listed or 0) > len(self.bands):
            raise ValueError("The bands do not hold the list")
        if any(len(band.amounts) != len(self.summed) for band in self.bands):
            raise ValueError("A band lacks an amount")

    @property
    def edges(self) -> Floats:
        return np.array([band.edge for band in self.bands[:-1]], np.float64)

    @property
    def totals(self) -> BandTotals:
        """Its squares allow for clusters, so sizes that are worked out from them are effective ones."""
        rows = [(band.cases, band.rows - band.cases) for band in self.bands]
        weight = [band.weights or own for band, own in zip(self.bands, rows, strict=True)]
        squares = [band.squares or own for band, own in zip(self.bands, rows, strict=True)]
        return BandTotals(np.array(weight, np.float64).T, np.array(squares, np.float64).T * self.widening)

    @property
    def frozen(self) -> FrozenBands:
        return FrozenBands(self.edges, self.totals)

    def sums_of(self, column: str, is_case: bool = True) -> Floats | None:
        """Each band's weighted sum of a column over one class, and below that the sum of its squares."""
        key = column, "cases" if is_case else "others"
        if key not in self.summed:
            return None
        return np.array([band.amounts[self.summed.index(key)] for band in self.bands], np.float64).T


class Loss(_Entry, frozen=True):
    """The mean loss of a row or a query, with what is needed to compare it."""

    mean: Size
    spread: Size  # the standard deviation
    units: Annotated[float, msgspec.Meta(ge=1, le=1e15)]  # in effect, after weights and clusters
    size: Size = 1.0  # the mean size of what is predicted, where the loss grows with it
    widening: Annotated[float, msgspec.Meta(ge=1, le=1e15)] = 1.0  # of variances, by clusters or by what a day shares
    prices: str = ""  # for a cost: those that it was counted at


class Gain(_Entry, frozen=True):
    """What the list added to acting on nobody, for each row of the file and before any fixed cost."""

    mean: Sum
    error: Size  # the standard error
    prices: str  # those that it was counted at


class Approval(_Entry, frozen=True):
    order: RankedBy
    advice: Advice
    reasons: tuple[str, ...]  # the decision's codes
    rows: Rows
    fingerprint: str  # of totals that are here anyway, to know the approved file again
    rule: ListRule | None = None  # numbers and rankings have none
    is_advised: bool = True  # False if the advice was for another list than this one
    against: Against | None = None  # the alternative that the decision was made against
    are_chances: bool = False  # whether every score was from 0 to 1
    # Without `bands`, the file was too small for any totals to hide its rows.
    bands: StoredBands | None = None  # in the order of the list. For numbers and rankings, of the predictions.
    by_score: StoredBands | None = None  # in the order of the scores, where the list is by expected worth
    factors: tuple[Factor, Factor] = (1.0, 1.0)  # what a case and another row stood for, by base rate and volume
    odds: Factor | None = None  # what the scores' odds were multiplied by, to correct for the rate of training
    # A trial's bands mix its arms. Its measured share is of the cases in one arm, which are this many times theirs.
    trial_factor: Factor | None = None
    is_of_a_list: bool = False  # whether that trial held only the rows on a list
    classes: tuple[str, ...] = ()  # several classes: each has a band, and the last band holds the rare ones
    loss: Loss | None = None
    cost: Loss | None = None
    gain: Gain | None = None
    auc: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None

    @property
    def prices(self) -> str:
        money = self.gain or self.cost
        return money.prices if money else ""

    @property
    def score_bands(self) -> StoredBands | None:
        return self.by_score if self.order.worth else self.bands


def fingerprint(totals: Iterable[float]) -> str:
    return hashlib.sha256(" ".join(f"{each:.9g}" for each in totals).encode()).hexdigest()[:16]


def read_approval(entry: Mapping[str, Any]) -> Approval:
    try:
        return msgspec.convert(entry, Approval)
    except msgspec.ValidationError as error:
        fix = "Save the settings again from Plainscore, or leave that entry out."
        raise InputError(f"The approved rule cannot be read: {error}.", fix, setting="approved") from error


def checked_entry(entry: Mapping[str, Any], setting: str) -> Mapping[str, Any]:
    if entry:
        read_approval(entry)
    return entry


def approval_in(options: Mapping[str, Any]) -> Approval | None:
    """Give the approval that the options hold, unless they set it aside."""
    entry = options.get("approved")
    return read_approval(entry) if entry and not options.get("refit") else None


def entry_of(approval: Approval) -> dict[str, Any]:
    entry: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(approval))
    return entry
