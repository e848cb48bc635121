"""One model's results, for a task in which each row or query has a loss."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...data import Model
from ...stats.comparison import Comparison
from ...stats.losses import Mean, Sampling, Skill


class LossScorecard(ABC):
    """One model's losses. A *unit* is what is judged once: a row, or in a ranking, a query."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.name = model.name
        self.rows = model.judged.with_weight()

    @property
    @abstractmethod
    def loss(self) -> Floats: ...

    @property
    @abstractmethod
    def baseline_loss(self) -> Floats:
        """Each unit's loss with no model."""

    @property
    def plain_loss(self) -> Floats:
        """The loss that groups are compared on, in a unit that the audience knows."""
        return self.loss

    @cached_property
    def sampling(self) -> Sampling:
        return Sampling(self.rows.weights, self.rows.clusters, self.rows.repeats)

    @property
    def weights(self) -> Floats | None:
        return self.sampling.weights

    @cached_property
    def unit_count(self) -> int:
        """How many units were judged. A counted line is several, so this is not the length of an array."""
        return len(self.loss) if self.sampling.repeats is None else self.rows.row_count

    def mean(self, values: Floats, among: Bools | Ints | None = None) -> Mean:
        """The mean, with its range and test, of one value for each of the card's units, or of those `among` them."""
        return self.sampling.mean(values) if among is None else self.sampling.only(among).mean(values[among])

    def lead(self, loss: Floats, other_loss: Floats, among: Bools | Ints | None = None) -> Mean:
        """Like `mean`, for how much less the loss is than the other's, unit by unit."""
        if among is None:
            return self.sampling.lead(loss, other_loss)
        return self.sampling.only(among).lead(loss[among], other_loss[among])

    @cached_property
    def _effective_units(self) -> float:
        """The rows, or as many runs of them as the losses within a cluster are alike."""
        together = self.skill.loss
        alone = together if self.sampling.clusters is None else replace(self.sampling, clusters=None).mean(self.loss)
        return alone.rows * alone.variance / together.variance if together.variance > alone.variance else alone.rows

    def with_unseen(self, saving: Mean, dear: float) -> Mean:
        """Allow for two more units that cost this much. A file that lacks its share of those understates its spread."""
        return replace(saving, variance=saving.variance + 2 * (dear / self._effective_units) ** 2)

    @property
    def positions(self) -> Ints:
        """A row of the table for each unit."""
        return self.rows.positions

    @property
    def keys(self) -> Ints | None:
        """The key that pairs each unit with itself under another model."""
        keys, weights = self.model.pair_keys, self.model.judged.weights
        return keys if keys is None or weights is None else keys[weights > 0]

    @cached_property
    def total(self) -> float:
        return float(len(self.loss) if self.weights is None else np.sort(self.weights).sum())

    @cached_property
    def mean_plain_loss(self) -> float:
        return self.mean(self.plain_loss).value

    @cached_property
    def skill(self) -> Skill:
        return Skill.of(self.loss, self.baseline_loss, self.sampling)


@dataclass(frozen=True)
class PairedLosses:
    """Student's paired test of two models' losses, on the units that both have judged."""

    units: int
    plain_losses: tuple[float, float]
    gap: Mean  # how much less loss the first has
    wins: tuple[int, int]  # units on which each does strictly better

    @property
    def lead(self) -> float:
        return self.gap.value

    @property
    def p_value(self) -> float:
        return self.gap.p_value


LossComparison = Comparison[LossScorecard, PairedLosses]


def compare_by_loss(
    first: LossScorecard, second: LossScorecard, losses: Mapping[LossScorecard, tuple[Floats, Floats]]
) -> LossComparison | None:
    """Compare two models on the units that both have judged, if any. `losses` are those to test, and those to show."""
    if first.keys is None or second.keys is None:
        return None
    _, ours, theirs = np.intersect1d(first.keys, second.keys, assume_unique=True, return_indices=True)
    if not len(ours):
        return None
    sampling = first.sampling.only(ours)
    one, two = losses[first][0][ours], losses[second][0][theirs]
    plain = sampling.mean(losses[first][1][ours]).value, sampling.mean(losses[second][1][theirs]).value
    level = np.isclose(one, two, rtol=1e-9, atol=0)
    wins = sampling.rows((one < two) & ~level), sampling.rows((two < one) & ~level)
    return Comparison(
        first, second, PairedLosses(sum(wins) + sampling.rows(level), plain, sampling.lead(one, two), wins)
    )
