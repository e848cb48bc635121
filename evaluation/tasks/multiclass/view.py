"""Several classes as a View. The slider's position is one in the table of confidences."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...data import Model
from ...document.cost_model import PricedAmount
from ...errors import InputError
from ...options import values
from ...stats import disclosure
from ...stats.confusion import Confusion
from ...stats.cut_offs import shortest_threshold
from ...stats.disclosure import FEWEST_ROWS
from ...stats.losses import Mean
from ...text.numbers import NumberFormat, percent
from ..loss.costs import Bill, range_of_total
from ..loss.view import LossView
from .groups import ClassTests
from .scorecard import MulticlassScorecard
from .shown import Shown

_USUAL_SHARE = 0.8


class MulticlassView(LossView[MulticlassScorecard]):
    NO_MODEL, NO_MODEL_CODE = "guessing the commonest class", "commonest"
    LOSS_NAME = "Share wrong"
    GAP_COUNTS = "The gap"

    def make_card(self, model: Model) -> MulticlassScorecard:
        return MulticlassScorecard(model, self.predictions.classes)

    def validate(self) -> None:
        super().validate()
        _ = self.costs

    @property
    def k(self) -> int:
        return self.options.get("k") or 2

    @property
    def mistake_cost(self) -> float:
        return self.options.get("mistake_cost") or 0.0

    @property
    def review_cost(self) -> float:
        return self.options.get("review_cost") or 0.0

    @property
    def has_costs(self) -> bool:
        return self.options.get("mistake_cost") is not None or bool(self.options.get("mix_up_costs"))

    @property
    def _priced(self) -> Floats:
        """The cost of each mix-up that has its own, and NaN for the rest."""
        return self.memo.get("priced", self.options.get("mix_up_costs"), self._read_prices)

    def _read_prices(self) -> Floats:
        names = {name.casefold(): code for code, name in enumerate(self.card.names)}
        priced = np.full((len(self.card.names),) * 2, np.nan)
        for actual, row in (self.options.get("mix_up_costs") or {}).items():
            for predicted, cost in row.items():
                codes = [names.get(str(name).strip().casefold()) for name in (actual, predicted)]
                if None in codes or codes[0] == codes[1]:
                    fix = f"Name two different classes from {', '.join(self.card.names)}."
                    raise InputError(
                        f"Taking “{actual}” for “{predicted}” is not a mix-up here.", fix, setting="mix_up_costs"
                    )
                priced[codes[0], codes[1]] = values.cost(cost, "mix_up_costs")
        return priced

    @property
    def costs(self) -> Floats:
        return np.where(np.isnan(self._priced), self.mistake_cost, self._priced) * (1 - np.eye(len(self._priced)))

    @property
    def _tariff(self) -> tuple[Floats, Floats]:
        """For each kind of mix-up: 1 if it has the usual cost, and its own cost if it has that."""
        return np.isnan(self._priced) * (1 - np.eye(len(self._priced))), np.nan_to_num(self._priced)

    @property
    def _running(self) -> list[Floats]:
        """By position: the mix-ups at the usual cost, and the total cost of those priced on their own."""
        slot, prices = ("costs", self.model.name), self.options.get("mix_up_costs")
        return self.memo.get(slot, prices, lambda: list(map(self.card.running, self._tariff)))

    def cost_of_mix_up(self, actual: int, predicted: int, times: float) -> PricedAmount:
        usual, own = (times * float(each[actual, predicted]) for each in self._tariff)
        return PricedAmount(usual * self.mistake_cost + own, self.words.amount, {"mistake_cost": usual}, own)

    @cached_property
    def cells(self) -> Confusion | None:
        """Right and wrong among the rows decided (found, false alarms), and among those sent to a person."""
        counts = self.card.by_confidence
        return counts.confusion(int(self.position)) if counts else None

    @property
    def shares(self) -> tuple[float, float]:
        """Decided automatically, and right among those."""
        assert self.cells is not None
        return self.cells.listed / self.cells.total, self.cells.found / (self.cells.listed or 1)

    @property
    def reviewed(self) -> float:
        return self.cells.unlisted if self.cells else 0.0

    @property
    def cost(self) -> float:
        usual, priced = (float(running[int(self.position)]) for running in self._running)
        return usual * self.mistake_cost + priced + self.reviewed * self.review_cost

    @property
    def priced_cost(self) -> PricedAmount:
        usual, own = (float(running[int(self.position)]) for running in self._running)
        return PricedAmount(self.cost, self.words.amount, {"mistake_cost": usual, "review_cost": self.reviewed}, own)

    @property
    def baseline_cost(self) -> float:
        return float((self.costs * self.card.baseline.cells).sum())

    @property
    def by_hand_cost(self) -> float | None:
        """The cost of people deciding every row, if that has a price and is the cheaper way without the model."""
        cost = self.review_cost * self.card.total
        return cost if self.cells and 0 < cost < self.baseline_cost else None

    @cached_property
    def bill(self) -> Bill | None:
        if not self.has_costs:
            return None
        by_hand, commonest = self.by_hand_cost, self.card.matrix.commonest

        def savings() -> Callable[[int], Mean]:
            review = np.full(self.costs.shape, self.review_cost)
            without = review if by_hand else self.costs[:, [commonest]]
            return self.card.running_mean(without - self.costs, without - review)

        prices = self.mistake_cost, self.review_cost, self.options.get("mix_up_costs")
        saving = self.memo.get(("savings", self.model.name), prices, savings)(int(self.position))
        counts = self.card.by_confidence
        mistakes = counts.others.rows[int(self.position)] if counts else self.card.sampling.rows(self.card.loss > 0)
        bounds = range_of_total(saving, self.card.total, float(mistakes))
        if by_hand:
            return Bill(self.cost, by_hand, f"having people decide every {self.words.row}", bounds)
        return Bill(self.cost, self.baseline_cost, f"always saying “{self.card.names[commonest]}”", bounds)

    @property
    def threshold(self) -> float | None:
        counts, typed = self.card.by_confidence, self.options.get("threshold")
        if counts is None:
            return None
        is_typed = typed is not None and counts.position_of(typed) == self.position
        return typed if is_typed else shortest_threshold(counts, int(self.position))

    def usual_position(self) -> int:
        counts = self.card.by_confidence
        return counts.position_nearest(counts.total * _USUAL_SHARE) if counts else 1

    def chosen_position(self) -> int:
        wanted = values.cut_off(self.options)
        counts = self.card.by_confidence
        if wanted and counts is None:
            given = next(name for name in ("threshold", "top", "purity") if self.options.get(name) is not None)
            raise InputError("The file does not say how sure the model is.", "Leave the cut-off out.", setting=given)
        return wanted.position(counts) if wanted and counts else self.usual_position()

    def usual_stops(self) -> list[int]:
        counts = self.card.by_confidence
        assert counts is not None
        return np.unique(counts.positions_within(np.arange(101) * counts.total / 100)).tolist()  # type: ignore[no-any-return]

    def shareable_stops(self) -> list[int]:
        counts = self.card.by_confidence
        assert counts is not None
        shares = disclosure.roundest_first(np.arange(101.0)) / 100
        chosen, others = [int(self.position)], counts.positions_within(shares * counts.total)
        priced = disclosure.at_least(FEWEST_ROWS, np.diff(self.card.running(1.0 * ~np.isnan(self._priced), 0)))
        if self.card.rows.row_weights is not None:
            return list(disclosure.lists_apart(counts, chosen, [self.usual_position()], others, [priced]).tolist())
        # A step with one such mix-up could point at its row, but the chosen share only parts the file in two.
        apart = set(disclosure.lists_apart(counts, chosen, [self.usual_position()], others).tolist())
        kept = [int(position) for position in (self.usual_position(), *others) if position in apart]
        return disclosure.separated(kept, [priced], apart & set(chosen))

    def splits(self) -> list[Ints]:
        steps = [np.searchsorted(self.offered, self.card.levels + 1)] if self.card.by_confidence else []
        return [*steps, np.where(self.shown.classes[self.card.predicted], self.card.predicted + 1, 0)]

    @property
    def shown(self) -> Shown:
        def choose() -> Shown:
            return Shown.in_a_report(self.card) if self.offered else Shown.everything(len(self.card.names))

        return self.memo.get(("shown", self.model.name, bool(self.offered)), self.card, choose)

    def ask(self, kind: str, value: float) -> tuple[dict[str, Any], str]:
        counts, wanted = self.card.by_confidence, values.asked_cut_off(kind, value)
        if counts is None:
            return {}, ""
        if wanted and kind == "purity" and not wanted.position(counts):
            return (
                {},
                f"The model is never right {percent(wanted.value)} of the time in this file, so nothing has moved.",
            )
        return values.cut_off_options(wanted, counts), ""

    @property
    def group_tests(self) -> ClassTests:
        return ClassTests(self.predictions.table, self.card)

    @property
    def spell_loss(self) -> NumberFormat:
        return percent
