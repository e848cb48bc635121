"""Seeded simulations with a known truth: `python -m benchmarks.simulations [FILES] [STUDY ...]`.

Each study draws many files from a `World` and returns how often the product's answer was right.
The tests run the same studies on fewer files.
"""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit, ndtr

from evaluation.arrays import Bools, Floats, Ints
from evaluation.data import Model, UsableRows
from evaluation.stats.comparison import compare_all
from evaluation.stats.population import Population
from evaluation.stats.ranges import Z95, Range, lift_range, rate_range
from evaluation.stats.trial import rows_per_group
from evaluation.stats.value import Costs, Limits
from evaluation.tables import read_table
from evaluation.tasks.binary.analysis.comparison import compare_by_auc
from evaluation.tasks.binary.analysis.todays_rule import model_against_rule
from evaluation.tasks.binary.analysis.worth import Worth, worth_of
from evaluation.tasks.binary.scorecard import Scorecard, scorecard_of

from . import forecasts, groups, loss_advice, next_list, over_time
from .decisions import MARKETS, decisions

Figures = dict[str, float]
_NO_AMOUNTS = read_table(pd.DataFrame({"amount": [1.0]}))


@dataclass(frozen=True)
class World:
    """Scores are standard normal, and `strength` higher for cases, so every true figure has a formula."""

    rows: int = 2000
    rate: float = 0.1
    strength: float = 1.2  # an AUC of 0.80
    weighted: bool = False
    balanced: bool = False  # half the file is cases, and the real rate is given
    listed: float = 0.1  # the share of rows on a fixed list
    break_even: float = 0.2  # the hit rate at which acting pays
    capacity: float | None = None  # as a share of the rows
    varied_amounts: bool = False

    def outcomes(self, files: int) -> Iterator[tuple[np.random.Generator, Bools, Floats | None]]:
        rng = np.random.default_rng(1)
        for _ in range(files):
            is_case = np.arange(self.rows) % 2 == 0 if self.balanced else rng.random(self.rows) < self.rate
            yield rng, is_case, rng.lognormal(0, 0.7, self.rows) if self.weighted else None

    def noise(self, rng: np.random.Generator) -> Floats:
        return rng.standard_normal(self.rows)

    @property
    def clusters(self) -> Ints | None:
        return None

    def card(self, is_case: Bools, scores: Floats, weights: Floats | None, name: str = "model") -> Scorecard:
        keys = np.arange(self.rows)
        population = Population(base_rate=self.rate if self.balanced else None, volume=self.rows)
        model = Model(name, UsableRows(keys, is_case, scores, weights, clusters=self.clusters), pair_keys=keys)
        return scorecard_of(_NO_AMOUNTS, model, False, population)

    def cards(self, files: int) -> Iterator[Scorecard]:
        for rng, is_case, weights in self.outcomes(files):
            yield self.card(is_case, is_case * self.strength + self.noise(rng), weights)

    def worths(self, files: int) -> Iterator[Worth]:
        """A case is worth 1 on average."""
        rng = np.random.default_rng(2)
        limits = Limits(capacity=self.capacity and self.capacity * self.rows)
        for card in self.cards(files):
            if self.varied_amounts:
                table = read_table(pd.DataFrame({"amount": rng.lognormal(-0.5, 1, self.rows)}))
                with_amounts = scorecard_of(table, card.model, False, card.population)
                yield worth_of(with_amounts, Costs(self.break_even, "amount", 1), limits)
            else:
                yield worth_of(card, Costs(self.break_even, 1, 1), limits)

    def recall(self, threshold: float) -> float:
        return float(ndtr(self.strength - threshold))

    def share_above(self, threshold: float) -> float:
        return self.rate * self.recall(threshold) + (1 - self.rate) * float(ndtr(-threshold))

    @property
    def threshold(self) -> float:
        return float(brentq(lambda score: self.share_above(score) - self.listed, -10, 20))

    @property
    def found(self) -> float:
        return self.rows * self.rate * self.recall(self.threshold)

    @property
    def auc(self) -> float:
        return NormalDist().cdf(self.strength / math.sqrt(2))

    def gains(self, thresholds: Floats) -> Floats:
        cases, others = self.rate * ndtr(self.strength - thresholds), (1 - self.rate) * ndtr(-thresholds)
        gains: Floats = self.rows * (cases - self.break_even * (cases + others))
        return gains


def _means(files: Iterable[Mapping[str, float]]) -> Figures:
    return {str(name): float(mean) for name, mean in pd.DataFrame(list(files), dtype=float).mean().items()}


def _covers(bounds: Range | None, truth: float) -> float:
    """A range that is not offered is not counted."""
    return math.nan if bounds is None else not bounds.excludes(truth)


def ranking_verdicts(world: World, files: int) -> Figures:
    return _means({side: card.skill.verdict == side for side in ("better", "worse")} for card in world.cards(files))


def rate_coverage(world: World, files: int) -> Figures:
    threshold, found = world.threshold, world.found / world.rows
    truths = {
        "precision": (("found",), ("false_alarms",), found / world.listed),
        "recall": (("found",), ("missed",), found / world.rate),
        "npv": (("left_alone",), ("missed",), 1 - (world.rate - found) / (1 - world.listed)),
        "accuracy": (("found", "left_alone"), ("false_alarms", "missed"), 1 - world.rate - world.listed + 2 * found),
    }

    def covered(card: Scorecard) -> Figures:
        position, known = card.counts.position_of(threshold), card.knows_base_rate
        tables = card.counts.confusion(position), card.counts.squared_weights(position)
        rates = {
            name: _covers(rate_range(*tables, part, rest, base_rate_known=known), truth)
            for name, (part, rest, truth) in truths.items()
        }
        lift = _covers(lift_range(*tables, base_rate_known=known), found / world.listed / world.rate)
        return rates | {"lift": lift, "auc": _covers(card.auc.range if card.auc else None, world.auc)}

    return _means(map(covered, world.cards(files)))


def money(world: World, files: int) -> Figures:
    """The truth is what the recommended cut-off gains on the whole population."""

    def judged(worth: Worth) -> Figures:
        curve, cross_fit = worth.curve, worth.cross_fit
        truths = world.gains(np.concatenate(([np.inf], curve.counts.scores)))
        truth = float(truths[curve.best])
        errors = curve.gains(cross_fit.positions) - truths[cross_fit.positions]
        return {
            "better": cross_fit.verdict == "better",
            "range": _covers(cross_fit.range, truth) if curve.best else math.nan,
            "band": bool(((errors <= cross_fit.band_below) & (-errors <= cross_fit.band_above)).all()),
            "true gain": truth,
            "cross-fitted": cross_fit.estimate,
            "same rows": curve.gain(curve.best),
        }

    return _means(map(judged, world.worths(files)))


def comparisons(world: World, files: int) -> Figures:
    """Against an equal rival, a weaker one, and a rule that lists the weaker one's top rows. Errors are correlated."""
    weaker = replace(world, strength=world.strength / 2)
    lead, length, rule_threshold = world.found - weaker.found, world.listed * world.rows, weaker.threshold

    def judged(rng: np.random.Generator, is_case: Bools, weights: Floats | None) -> Figures:
        own, apart = np.array([world.noise(rng), world.noise(rng)])
        noise = 0.6 * own + 0.8 * apart
        weak_scores = noise + is_case * weaker.strength
        card = world.card(is_case, own + is_case * world.strength, weights)
        (equal,) = compare_all(
            [card, world.card(is_case, noise + is_case * world.strength, weights, "equal")], compare_by_auc
        )
        (unequal,) = compare_all([card, world.card(is_case, weak_scores, weights, "weaker")], compare_by_auc)
        rule = world.card(is_case, (weak_scores >= rule_threshold) * 1.0, weights, "rule")
        return {
            "false winner": equal.winner is not None,
            "auc gap": _covers(unequal.pair.difference_range, world.auc - weaker.auc),
            "found, equal": _covers(equal.pair.overlap(length).extra_range, 0),
            "found, weaker": _covers(unequal.pair.overlap(length).extra_range, lead),
            "found, rule": _covers(model_against_rule(card, rule).extra_range, lead),
        }

    return _means(judged(*file) for file in world.outcomes(files))


def calibration(world: World, files: int) -> Figures:
    """True chances, and then chances whose odds are twice too high."""

    def judged(rng: np.random.Generator, is_case: Bools, weights: Floats | None) -> Figures:
        evidence = world.strength * (is_case * world.strength + world.noise(rng)) - world.strength**2 / 2
        log_odds = math.log(world.rate / (1 - world.rate)) + evidence
        true, doubled = (world.card(is_case, expit(log_odds + math.log(times)), weights) for times in (1, 2))
        assert true.calibration
        assert doubled.calibration
        return {
            "falsely off": true.calibration.status == "off",
            "doubled odds off": doubled.calibration.status == "off",
            "doubled odds hold": doubled.calibration.status == "holds",
        }

    return _means(judged(*file) for file in world.outcomes(files))


def trial_power(rates: tuple[float, float, float], files: int) -> Figures:
    """`rates` are those of the two groups, and the gap that the trial's 95% range has to clear."""
    size = rows_per_group(*rates)
    assert size is not None
    seen = np.random.default_rng(1).binomial(size, rates[:2], (files, 2)) / size
    lowest_gap = seen[:, 0] - seen[:, 1] - Z95 * np.sqrt((seen * (1 - seen)).sum(axis=1) / size)
    return {"rows in each group": size, "power": float((lowest_gap > rates[2]).mean())}


WORLDS = {
    "2,000 rows, 10%": World(),
    "300 rows, 10%": World(rows=300),
    "500 rows, 40%": World(rows=500, rate=0.4, listed=0.4, break_even=0.5),
    "10,000 rows, 0.5%": World(rows=10_000, rate=0.005, listed=0.02, break_even=0.02),
    "strong, 30 cases": World(rows=1000, rate=0.03, strength=2.5, listed=0.03),
    "weighted": World(weighted=True),
    "balanced, real rate 2%": World(rows=1000, rate=0.02, balanced=True, listed=0.05, break_even=0.05),
    "balanced, short list": World(rows=1000, rate=0.01, strength=2, balanced=True, listed=0.004),
}
MONEY_WORLDS = WORLDS | {
    "everybody pays": World(break_even=0.07),
    "capacity of 5%": World(break_even=0.07, capacity=0.05),
    "amounts from a column": World(varied_amounts=True),
    "weak model": World(rows=500, strength=0.5, break_even=0.12),
}
_USELESS = World(strength=0, break_even=0.1)
# A useless model is likeliest to pass when the base rate is exactly the break-even.
USELESS_WORLDS = {
    "at break-even": _USELESS,
    "100 rows": replace(_USELESS, rows=100),
    "500 rows, 50%": replace(_USELESS, rows=500, rate=0.5, break_even=0.5),
    "500 rows, 90%": replace(_USELESS, rows=500, rate=0.9, break_even=0.9),
    "10,000 rows, 0.2%": replace(_USELESS, rows=10_000, rate=0.002, break_even=0.002),
    "nobody pays": replace(_USELESS, break_even=0.13),
    "everybody pays": replace(_USELESS, break_even=0.08),
    "everybody pays, capacity of 20%": replace(_USELESS, break_even=0.03, capacity=0.2),
    "weighted": replace(_USELESS, weighted=True),
    "balanced, real rate 10%": replace(_USELESS, rows=400, balanced=True),
    "amounts from a column": replace(_USELESS, varied_amounts=True),
    "at break-even, capacity of 10%": replace(_USELESS, rows=500, capacity=0.1),
    "everybody pays, amounts": replace(_USELESS, rows=500, break_even=0.06, varied_amounts=True),
}
TRIALS = {
    "20% against 5%": (0.2, 0.05, 0.0),
    "20% against 10%, 8.3 points needed": (0.2, 0.1, 0.083),
    "2% against 1%": (0.02, 0.01, 0.0),
    "20% against none, 8.3 points needed": (0.2, 0.0, 0.083),
    "70% against 20%": (0.7, 0.2, 0.0),
}


def _table(study: Callable[..., Figures], settings: Mapping[str, object], files: int) -> str:
    figures = pd.DataFrame({name: study(setting, files) for name, setting in settings.items()}).T
    return f"{files:,} files each\n{figures.round(3).to_string()}"


def main(files: int, wanted: list[str]) -> None:
    from . import clustered  # which builds on this module

    # The studies that need no bootstrap can afford more files.
    studies: dict[str, tuple[Callable[..., Figures], Mapping[str, object], int]] = {
        "useless-ranking": (ranking_verdicts, USELESS_WORLDS, 4),
        "useless-money": (money, USELESS_WORLDS, 1),
        "rates": (rate_coverage, WORLDS, 4),
        "money": (money, MONEY_WORLDS, 1),
        "comparisons": (comparisons, WORLDS, 2),
        **groups.STUDIES,
        "calibration": (calibration, WORLDS, 2),
        "decisions": (decisions, MARKETS, 1),
        "loss-useless": (loss_advice.advice, loss_advice.USELESS, 1),
        "loss-best-of-twenty": (loss_advice.advice, loss_advice.BEST_OF_TWENTY, 1),
        "loss-gains": (loss_advice.advice, loss_advice.GAINS, 1),
        "trial": (trial_power, TRIALS, 40),
        **clustered.STUDIES,
        **over_time.STUDIES,
        **next_list.STUDIES,
        **forecasts.STUDIES,
    }
    for name in wanted or studies:
        study, settings, multiple = studies[name]
        print(f"{name}: {_table(study, settings, files * multiple)}\n", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500, sys.argv[2:])
