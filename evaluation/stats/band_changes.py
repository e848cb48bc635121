"""Two questions about a yes/no model, from its totals by band: does it still rank, and do its chances still hold?

Both compare like with like, band by band. So neither another mix of rows nor more cases everywhere is a worse ranking.
"""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from ..arrays import Floats
from .decline import Change
from .score_bands import BandTotals, for_clusters

FEWEST_OF_EACH = 10  # cases, and others, for a period to be judged
# The least that matters: of the lead over chance, of AUC, of the cases in the top bands, and of all the cases.
_LEAD_LOST, _AUC_LOST, _TOP_LOST, _CASES_LOST = 0.15, 0.02, 0.25, 0.25
_LEAD_LOST_TO_THE_MIX = 0.5
_TINY = 1e-9


def can_be_judged(totals: BandTotals) -> bool:
    weight, squares = totals.weight.sum(axis=1), totals.squares.sum(axis=1)
    return bool(weight.all() and (weight**2 / squares).min() >= FEWEST_OF_EACH - _TINY)


def expected_cases(reference: BandTotals, rows: Floats) -> Floats:
    """The cases in each band, if a score still means what it did. A band that the reference lacks is interpolated."""
    seen = np.flatnonzero(reference.rows)
    return np.asarray(rows * np.interp(np.arange(len(rows)), seen, reference.weight[0, seen] / reference.rows[seen]))


def _as_rows(totals: BandTotals) -> BandTotals:
    """Scale the weights to add up to the effective rows."""
    scale = totals.effective_rows / totals.total
    by_batch = None if totals.by_batch is None else totals.by_batch * scale
    return BandTotals(totals.weight * scale, totals.squares * scale**2, by_batch)


@dataclass(frozen=True)
class _Fit:
    """A two-by-two table for each band, if the odds of a case have changed by one `ratio` in all of them."""

    before: BandTotals
    now: BandTotals
    ratio: float = 1.0

    def cells(self) -> tuple[Floats, Floats]:
        """The cases and the others to expect, before and now."""
        old, new, cases = self.before.rows, self.now.rows, self.before.weight[0] + self.now.weight[0]
        linear, constant = old - cases + self.ratio * (new + cases), self.ratio * new * cases
        root = np.sqrt(np.maximum(linear**2 + 4 * (1 - self.ratio) * constant, 0))
        now = np.clip(
            2 * constant / np.maximum(linear + root, _TINY), np.maximum(cases - old, 0), np.minimum(new, cases)
        )
        return np.array([cases - now, old - cases + now]), np.array([now, new - now])

    def gaps(self) -> tuple[Floats, Floats]:
        """Each band's cases less those expected, and their variance."""
        cells = np.concatenate(self.cells())
        variance = np.where(cells.min(axis=0) > _TINY, 1 / (1 / np.maximum(cells, _TINY)).sum(axis=0), 0.0)
        return self.now.weight[0] - cells[2], variance

    def levelled(self) -> "_Fit":
        fit = self
        for _ in range(30):
            gaps, variance = fit.gaps()
            if variance.sum() < _TINY or abs(step := gaps.sum() / variance.sum()) < 1e-6:
                break
            fit = replace(fit, ratio=fit.ratio * math.exp(min(max(step, -1), 1)))
        return fit

    def z(self, contrast: Floats) -> float:
        """Of the shortfall in cases, with each band counted `contrast` times."""
        gaps, variance = self.gaps()
        if (total := float(variance @ contrast**2)) < _TINY:
            return 0.0
        sides = []
        for side, cells, sign in zip((self.before, self.now), self.cells(), (-1, 1), strict=True):
            share = variance * side.rows / np.maximum(cells.prod(axis=0), _TINY)
            sides.append((side, sign * contrast * share * cells[::-1] / np.maximum(side.rows, _TINY) * [[1], [-1]]))
        squared, plain = (sum((getattr(s, name) * u**2).sum() for s, u in sides) for name in ("squares", "weight"))
        return -float(gaps @ contrast) / math.sqrt(total * (squared / plain if plain else 1) * for_clusters(sides))


def auc_of_bands(cases: Floats, others: Floats) -> float:
    return float(others @ (cases.cumsum() - cases / 2) / max(cases.sum() * others.sum(), _TINY))


def _at_todays_level(before: BandTotals, now: BandTotals) -> Floats:
    """The cases to expect in each band, given how many there are in all."""
    rates = expected_cases(before, np.ones(len(now.rows))).clip(1e-6, 1 - 1e-6)
    ratios = np.exp(np.linspace(-14, 14, 281))[:, None]
    totals = (ratios * rates / (1 - rates + ratios * rates)) @ now.rows
    ratio = np.interp(now.weight[0].sum(), totals, ratios[:, 0])
    return np.asarray(now.rows * ratio * rates / (1 - rates + ratio * rates))


def change_in_ranking(before: BandTotals, now: BandTotals) -> Change:
    """Breslow and Day's test for a trend in the odds ratio: do the top bands hold fewer of the cases than they did?"""
    if not (can_be_judged(before) and can_be_judged(now)):
        return Change()
    before, now = _as_rows(before), _as_rows(now)
    if (was := auc_of_bands(*before.weight)) <= 0.5:
        return Change()
    expected = _at_todays_level(before, now)
    seen, due = auc_of_bands(*now.weight), auc_of_bands(expected, now.rows - expected)
    fit, rows = _Fit(before, now).levelled(), before.rows + now.rows
    middles = ((rows.cumsum() - rows / 2) / rows.sum()).clip(_TINY, 1 - _TINY)
    height, variance = -np.array([NormalDist().inv_cdf(middle) for middle in middles]), fit.gaps()[1]
    z = fit.z(height - height @ variance / max(variance.sum(), _TINY))
    top = slice(int(np.searchsorted(now.rows.cumsum(), expected.sum())) + 1)
    top_lost = 1 - now.weight[0, top].sum() / max(expected[top].sum(), _TINY)
    change = Change(z, max((due - seen) / max(_LEAD_LOST * (due - 0.5), _AUC_LOST), top_lost / _TOP_LOST))
    if was - due < _LEAD_LOST_TO_THE_MIX / 2 * (was - 0.5):
        return change
    # Scores that have bunched up, as when an input fails, leave no bands to compare.
    bunched = Change(_z_of_aucs(before, now), (was - seen) / max(_LEAD_LOST_TO_THE_MIX * (was - 0.5), _AUC_LOST))
    return min(change, bunched, key=Change.p_value)


def _z_of_aucs(before: BandTotals, now: BandTotals) -> float:
    """By DeLong's placements. Neither side is taken to vary less than the other, row for row."""
    sides, spreads = [], []
    for side, sign in ((before, 1), (now, -1)):
        sizes, area = side.weight.sum(axis=1, keepdims=True), auc_of_bands(*side.weight)
        ahead = (side.weight.cumsum(axis=1) - side.weight / 2) / sizes
        gaps = np.array([1 - ahead[1], ahead[0]]) - area
        sides.append((side, sign * gaps / sizes))
        spreads.append((side.weight * gaps**2).sum(axis=1) / sizes[:, 0])
    inverse = sum(side.squares.sum(axis=1) / side.weight.sum(axis=1) ** 2 for side in (before, now))
    variance = float(np.max(spreads, axis=0) @ inverse) * for_clusters(sides)
    return (auc_of_bands(*before.weight) - auc_of_bands(*now.weight)) / math.sqrt(max(variance, _TINY**2))


def change_in_chances(before: BandTotals, now: BandTotals) -> Change:
    """Mantel and Haenszel's test: do the same scores bring fewer cases than they did?"""
    if not can_be_judged(before) or not now.total:
        return Change()
    before, now = _as_rows(before), _as_rows(now)
    expected, seen = float(expected_cases(before, now.rows).sum()), float(now.weight[0].sum())
    if expected < FEWEST_OF_EACH:
        return Change()
    size = math.log(max(seen, 0.5) / expected) / math.log(1 - _CASES_LOST)
    return Change(_Fit(before, now).z(np.ones(len(now.rows))), size)
