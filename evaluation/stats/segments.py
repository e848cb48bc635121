"""Whether a yes/no score means the same in each group as elsewhere.

A *map* gives the rate of cases in each band of score, and never rises down the ranking. Every test is a sum over rows
of weight × coefficient × (outcome − rate), where the coefficient depends on the row's group and band.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from .clusters import changes_in_mean, for_few, jackknife_variance
from .counts import Counts, Running
from .groups import LUCK, Examined, Sign
from .ranges import two_sided_p
from .roc import auc

FEWEST_IN_GROUP = 20  # of each outcome, seen or expected
ODDS_THAT_MATTER = 4 / 3
SLOPE_THAT_MATTERS = 0.5  # as a share of the slope elsewhere
_SLOPE_OF_LABELS = 1 / 3  # an exactly right model's labels part a group less well where its rows are near the cut-off
_MOST_BANDS, _ROWS_IN_BAND = 200, 10
_COARSE = 0.02  # the share of the rows on one score from which it may stand for a range of chances
_SOME_EVIDENCE = 1.645  # standard errors
_FAR_TAIL = 0.002  # about where a test ends up, after the correction for many


def _logit(rates: Floats) -> Floats:
    return np.log(rates) - np.log1p(-rates)


def _expit(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(values / 2)


def _over(top: Floats, bottom: Floats, otherwise: Floats | float = 0.0) -> Floats:
    return np.where(bottom > 0, top / np.where(bottom > 0, bottom, 1), otherwise)


def _odds_gap(seen: float, expected: float, total: float) -> float:
    """How far apart two numbers of cases are, as a multiple of the gap that matters."""
    one, two = (min(max(cases / total, 1e-12), 1 - 1e-12) for cases in (seen, expected))
    return abs(math.log(one / (1 - one) * (1 - two) / two, ODDS_THAT_MATTER))


def band_edges(counts: Counts) -> Ints:
    """Positions that cut the ranking into narrow bands, which share out both outcomes. A large tie has its own."""
    bands = min(max(counts.row_count // _ROWS_IN_BAND, 2), _MOST_BANDS)
    if counts.levels <= bands:
        return np.arange(counts.levels + 1)
    cases, others = counts.cases, counts.others
    progress = cases.rows * max(others.row_count, 1) + others.rows * max(cases.row_count, 1)
    ends = np.searchsorted(progress, progress[-1] * np.arange(1, bands + 1) / bands).clip(1, counts.levels)
    is_tie = progress[ends] - progress[ends - 1] >= progress[-1] / bands
    return np.unique(np.concatenate(([0, counts.levels], ends, ends[is_tie] - 1)))


def falling_rates(cases: Floats, sizes: Floats) -> Floats:
    """Pool adjacent violators. An empty band takes its rate from its neighbours."""
    filled = np.flatnonzero(sizes > 0)
    pools: list[tuple[float, float, int]] = []
    for found, size in zip(cases[filled].tolist(), sizes[filled].tolist(), strict=True):
        pool = found, size, 1
        while pools and pools[-1][0] * pool[1] <= pool[0] * pools[-1][1]:
            last = pools.pop()
            pool = pool[0] + last[0], pool[1] + last[1], pool[2] + last[2]
        pools.append(pool)
    rates = np.repeat([found / size for found, size, _ in pools], [length for *_, length in pools])
    return np.asarray(np.interp(np.arange(len(sizes)), filled, rates))


@dataclass(frozen=True, eq=False)
class Bands:
    """One column's counts. Each table has a row for each group, and a column for each band, likeliest first.

    Each class is scaled so that its usual row weighs 1. That moves every group's odds alike, and keeps a real base
    rate from leaving the tests to a few heavy rows.
    """

    cases: Floats
    others: Floats
    case_weight: Floats  # of one effective row
    other_weight: Floats
    is_coarse: Bools  # for each band
    said: Floats | None  # the chance that the model gives in each band, if its scores are chances
    scales: tuple[float, float]  # what turns the cases, and the others, back into their real weight
    clustered: Sequence[tuple[Counts, Ints]] = ()  # if rows repeat: each group's table, and its levels in each band

    @classmethod
    def of(cls, whole: Counts, groups: Mapping[str, Counts], chances: Floats | None = None) -> "Bands":
        edges, scales = band_edges(whole), (whole.cases.row_weight or 1.0, whole.others.row_weight or 1.0)
        if scales != (1, 1):
            whole, *each_group = (each.scaled(1 / scales[0], 1 / scales[1]) for each in (whole, *groups.values()))
            groups = dict(zip(groups, each_group, strict=True))
        at = [np.append(0, each.positions_of(whole.scores[edges[1:] - 1])) for each in groups.values()]

        def tables(everywhere: Running, own: list[Running]) -> tuple[Floats, Floats]:
            weight = np.diff([each.weight[places] for each, places in zip(own, at, strict=True)])
            squares = np.diff([each.squares[places] for each, places in zip(own, at, strict=True)])
            usual = np.array([[each.row_weight or everywhere.row_weight or 1.0] for each in own])
            return weight, _over(squares, weight, usual)

        cases, case_weight = tables(whole.cases, [each.cases for each in groups.values()])
        others, other_weight = tables(whole.others, [each.others for each in groups.values()])
        rows = np.diff(whole.cases.rows[edges] + whole.others.rows[edges])
        is_coarse = (np.diff(edges) == 1) & (rows >= _COARSE * whole.row_count)
        said = None if chances is None else chances[(edges[:-1] + edges[1:] - 1) // 2]
        clustered = [(each, np.diff(places)) for each, places in zip(groups.values(), at, strict=True) if each.clusters]
        return cls(cases, others, case_weight, other_weight, is_coarse, said, scales, clustered)

    @cached_property
    def sizes(self) -> Floats:
        return self.cases + self.others

    @cached_property
    def real_sizes(self) -> Floats:
        return self.cases * self.scales[0] + self.others * self.scales[1]

    def real_cases(self, rates: Floats) -> Floats:
        """The cases that a map would give each group, in their real weight."""
        return self.real_sizes @ (rates * self.scales[0] / (rates * self.scales[0] + (1 - rates) * self.scales[1]))

    def rates(self, among: Bools) -> Floats:
        return falling_rates(self.cases[among].sum(axis=0), self.sizes[among].sum(axis=0))

    def sums(self, coefficients: Floats, rates: Floats) -> tuple[Floats, Floats]:
        """Each group's sum of weight × coefficient × (outcome − rate), and its variance if the rates hold."""
        of_case, of_other = coefficients * (1 - rates), -coefficients * rates
        by_case, by_other = self.case_weight * of_case**2, self.other_weight * of_other**2
        if_they_hold = (self.sizes * (rates * by_case + (1 - rates) * by_other)).sum(axis=1)
        as_seen = (self.cases * by_case + self.others * by_other).sum(axis=1)
        # Counts of rare things have a long upper tail. With this blend, z is close to the likelihood ratio's.
        variance = np.maximum(if_they_hold, (2 * if_they_hold + as_seen) / 3)
        if self.clustered:
            variance *= np.maximum(np.round(_over(self._by_cluster(of_case, of_other), as_seen), 7), 1)
        return (self.cases * of_case + self.others * of_other).sum(axis=1), variance

    def _by_cluster(self, of_case: Floats, of_other: Floats) -> Floats:
        """The jackknife's variance of each group's sum, from what a case and another row add to it in each band."""
        terms = zip(*(np.broadcast_to(each, self.cases.shape) for each in (of_case, of_other)), strict=True)
        variances = []
        for (counts, levels), by_band, units in zip(self.clustered, terms, self.fewest_seen, strict=True):
            sums = counts.sums_by_cluster(*(np.repeat(each, levels) for each in by_band)).sum(axis=0)
            sizes = counts.sums_by_cluster(*np.ones((2, counts.levels))).sum(axis=0)
            few = for_few(max(units, FEWEST_IN_GROUP), _FAR_TAIL)
            variances.append(jackknife_variance(changes_in_mean(sums, sizes)) * few)
        return np.array(variances)

    @cached_property
    def unit_weights(self) -> tuple[Floats, Floats]:
        """What one independent case weighs, and one other: a row, or else a cluster's rows."""
        if not self.clustered:
            return self.case_weight, self.other_weight
        rows = np.array([(each.cases.effective_rows, each.others.effective_rows) for each, _ in self.clustered])
        alike = _over(rows, np.array([each.effective_units for each, _ in self.clustered]))
        alike = np.maximum(np.where(alike > 0, alike, alike[:, ::-1]), 1)
        return self.case_weight * alike[:, :1], self.other_weight * alike[:, 1:]

    def fewest(self, cases: Floats) -> Floats:
        """For each group, the independent units of the rarer outcome, if its bands held these cases."""
        sides = zip((cases, self.sizes - cases), self.unit_weights, strict=True)
        both = [_over(side.sum(axis=1) ** 2, (side * weight).sum(axis=1)) for side, weight in sides]
        return np.asarray(np.minimum(*both).round(6))

    @cached_property
    def fewest_seen(self) -> Floats:
        return self.fewest(self.cases)

    def shifted(self, rates: Floats) -> Floats:
        """Move the map up or down for each group, on the scale of log odds, until it gives that group's cases."""
        base, seen = _logit(rates.clip(1e-6, 1 - 1e-6)), self.cases.sum(axis=1)
        shifts = np.zeros(len(seen))
        for _ in range(30):
            moved = _expit(base + shifts[:, None])
            step = _over(seen - (self.sizes * moved).sum(axis=1), (self.sizes * moved * (1 - moved)).sum(axis=1))
            shifts += step.clip(-1, 1)
            if np.abs(step).max() < 1e-9:
                break
        return moved

    @cached_property
    def chances_hold(self) -> Bools:
        """The groups that have about as many cases as the scores themselves say."""
        if self.said is None:
            return np.zeros(len(self.cases), np.bool_)
        sizes = self.real_sizes
        figures = zip(self.cases.sum(axis=1) * self.scales[0], sizes @ self.said, sizes.sum(axis=1), strict=True)
        return np.array([_odds_gap(*each) < 1 for each in figures])


@dataclass(frozen=True, eq=False)
class _Trial:
    """Tests of each group against the others `among` which it is, on the map of them all."""

    bands: Bands
    among: Bools

    @cached_property
    def rates(self) -> Floats:
        return self.bands.rates(self.among)

    @cached_property
    def own_rates(self) -> Floats:
        return self.bands.shifted(self.rates)

    def _of_the_rest(self, values: Floats) -> Floats:
        rest: Floats = (self.among & ~np.eye(len(values), dtype=np.bool_)) @ values
        return rest

    @cached_property
    def is_judged(self) -> Bools:
        own = np.maximum(self.bands.fewest_seen, self.bands.fewest(self.bands.sizes * self.rates))
        return self.among & (np.minimum(own, self._of_the_rest(own)) >= FEWEST_IN_GROUP)

    def _excess(self, in_bands: Bools | bool = True) -> tuple[Floats, Floats, Floats]:
        """Each group's cases beyond the map's, their standard error, and the rest's share in making the map."""
        chosen = np.ones(len(self.rates)) * in_bands
        gaps, variances = self.bands.sums(chosen, self.rates)
        say = self.bands.sizes @ (chosen * self.rates * (1 - self.rates))
        rest = _over(self._of_the_rest(say), say + self._of_the_rest(say))
        # As if the groups had like scores. Where they do not, the true error is smaller.
        errors = np.sqrt(rest**2 * variances + (1 - rest) ** 2 * self._of_the_rest(variances))
        return rest * gaps - (1 - rest) * self._of_the_rest(gaps), errors, rest

    @cached_property
    def level_z(self) -> Floats:
        return _over(*self._excess()[:2])

    def _allowance(self) -> Floats:
        """The gap that coarse scores explain. The rows on one may have any chance up to halfway to the next score's."""
        bands, rates, is_up = self.bands, self.rates, self.level_z > 0
        odds = _logit(rates.clip(1e-3, 1 - 1e-3))
        between = np.clip(_expit((odds[1:] + odds[:-1]) / 2), rates[1:], rates[:-1])
        room = np.where(is_up[:, None], np.append(1, between) - rates, rates - np.append(between, 0))
        # That cannot explain more cases at high scores and at low, in a group that is scored lower than the rest.
        sizes = bands.sizes.sum(axis=1)
        usual = bands.cases[self.among].sum() / sizes[self.among].sum()
        way = np.where(is_up, 1, -1)
        is_plain = way * (bands.sizes @ rates / sizes - usual) <= 0
        for half in (rates > usual, rates <= usual):
            is_plain &= way * _over(*self._excess(half)[:2]) >= _SOME_EVIDENCE
        return np.where(is_plain, 0.0, (bands.sizes * room) @ bands.is_coarse)

    @cached_property
    def levels(self) -> list[Sign]:
        gaps, errors, rest = self._excess()
        beyond = np.maximum(np.abs(gaps) - self._allowance(), 0) if self.bands.is_coarse.any() else np.abs(gaps)
        seen, sizes = self.bands.cases.sum(axis=1), self.bands.sizes.sum(axis=1)
        expected = seen - _over(gaps, rest)
        return [
            Sign("scored_too_low" if gap > 0 else "scored_too_high", two_sided_p(z), _odds_gap(*figures), *figures[:2])
            for gap, z, *figures in zip(gaps, _over(beyond, errors), seen, expected, sizes, strict=True)
        ]

    @cached_property
    def slopes(self) -> list[Sign]:
        """Compare how steeply the rate follows the map within a group, and within the others. The map's own is 1."""
        bands, own = self.bands, self.own_rates
        say, order = bands.sizes * own * (1 - own), _logit(self.rates.clip(1e-3, 1 - 1e-3))
        centred = order - _over(say @ order, say.sum(axis=1))[:, None]
        gaps, variances = bands.sums(centred, own)
        # What the gap would be short by if the score told nothing, which is a slope of 0.
        flat = bands.cases.sum(axis=1) / bands.sizes.sum(axis=1)
        spread = (bands.sizes * centred * (own - flat[:, None])).sum(axis=1)
        spread = np.where(spread > 1e-9 * say.sum(axis=1), spread, 0.0)
        spread_elsewhere = self._of_the_rest(spread)
        here, elsewhere = 1 + _over(gaps, spread), 1 + _over(self._of_the_rest(gaps), spread_elsewhere)
        usual = _SLOPE_OF_LABELS if len(self.rates) == 2 else 1.0
        error = np.sqrt(
            _over(variances, spread**2) + usual**2 * _over(self._of_the_rest(variances), spread_elsewhere**2)
        )
        has_slope = (spread > 0) & (spread_elsewhere > 0) & (elsewhere > 0)
        has_slope &= bands.fewest_seen >= FEWEST_IN_GROUP / 2
        shares = np.where(has_slope, _over(here, elsewhere), np.nan)
        return [
            Sign(
                "score_tells_little", math.erfc(z / math.sqrt(2)) / 2, (1 - share) / (1 - SLOPE_THAT_MATTERS), share, 1
            )
            if has
            else Sign("score_tells_little", 1.0, 0.0, share, 1)
            for has, z, share in zip(has_slope, _over(usual * elsewhere - here, error), shares, strict=True)
        ]

    def culprit(self) -> int | None:
        """The group to blame, if any is out of line. One that is makes the others look so too, the opposite way."""
        judged = np.flatnonzero(self.is_judged).tolist()
        luck = LUCK / 2 / max(len(judged), 1)

        def faulty(signs: list[Sign]) -> list[int]:
            return [group for group in judged if signs[group].p_value < luck and signs[group].size >= 1]

        if flat := faulty(self.slopes):
            return min(flat, key=lambda group: self.slopes[group].p_value)
        if not faulty(self.levels):
            return None
        z = np.abs(self.level_z)
        suspects = [group for group in judged if two_sided_p(z[group]) < luck]
        suspects = [group for group in suspects if not self.bands.chances_hold[group]] or suspects
        plainest = [group for group in suspects if z[group] >= 0.8 * z[suspects].max()]
        return min(plainest, key=lambda group: self.bands.sizes[group].sum())


def _auc_on(sizes: Floats, rates: Floats) -> float:
    cases, others = sizes * rates, sizes * (1 - rates)
    return float(others @ (np.cumsum(cases) - cases / 2) / max(cases.sum() * others.sum(), 1e-300))


def examine_scores(whole: Counts, groups: Mapping[str, Counts], chances: Floats | None = None) -> dict[str, Examined]:
    """Test each group's slope and level against the groups that are in line. `chances` are `whole`'s scores as such."""
    if not groups:
        return {}
    bands, places = Bands.of(whole, groups, chances), np.arange(len(groups))
    everyone = sound = _Trial(bands, places >= 0)
    while (culprit := sound.culprit()) is not None:
        sound = _Trial(bands, sound.among & (places != culprit))
    expected, rates = bands.real_cases(sound.rates), _over(bands.cases, bands.sizes)

    def examined(place: int, counts: Counts) -> Examined:
        if not (everyone.is_judged[place] or sound.is_judged[place]) and sound.among[place]:
            return Examined(counts, figures={"cases_expected": None, "slope": None})
        trial = sound if sound.among[place] else _Trial(bands, sound.among | (places == place))
        slope, level = trial.slopes[place], trial.levels[place]
        areas = (_auc_on(bands.sizes[place], each[place]) for each in (rates, sound.own_rates))
        signs = Sign(*slope[:3], *areas), Sign(*level[:3], counts.cases.total, float(expected[place]))
        figures = {"cases_expected": signs[1].expected, "slope": None if math.isnan(slope.seen) else float(slope.seen)}
        return Examined(counts, signs=signs if trial.is_judged[place] else (), figures=figures)

    return {name: examined(place, counts) for place, (name, counts) in enumerate(groups.items())}


def with_aucs(column: Mapping[str, Examined]) -> dict[str, Examined]:
    """Add each group's AUC, and the mean of those within the other groups. They describe it, and test nothing."""
    areas = [auc(each.summary) for each in column.values()]
    sizes = np.array(
        [(each.summary.cases.effective_rows, each.summary.others.effective_rows) for each in column.values()]
    )
    pairs = sizes.prod(axis=1) / sizes.sum(axis=1) * [bool(area and area.variance is not None) for area in areas]
    weighted, is_other = pairs * [area.value if area else 0 for area in areas], 1 - np.eye(len(areas))
    return {
        name: each._replace(value=area.value if area else None, elsewhere=float(top / bottom) if bottom else None)
        for (name, each), area, top, bottom in zip(
            column.items(), areas, is_other @ weighted, is_other @ pairs, strict=True
        )
    }
