"""Several classes as a View. The slider's position is one in the table of confidences."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...data import Model
from ...document.cost_model import PricedAmount
from ...errors import InputError
from ...options import values
from ...options.approval import ListRule
from ...stats import disclosure
from ...stats.classes import Matrix
from ...stats.confusion import Confusion
from ...stats.cut_offs import CutOff, shortest_threshold
from ...stats.decision import Against, Contest
from ...stats.disclosure import FEWEST_ROWS
from ...stats.losses import Mean
from ...text.numbers import NumberFormat, percent
from ..loss.view import LossView
from .groups import ClassTests
from .prices import FIXED, Prices
from .scorecard import MulticlassScorecard
from .shown import Shown
from .spending import Spending, quantities_at

_USUAL_SHARE = 0.8
_MOST_STORED = 30  # classes, in an approval


class MulticlassView(LossView[MulticlassScorecard]):
    NO_MODEL, NO_MODEL_CODE = "guessing the commonest class", "commonest"
    TODAY = "today's labelling"
    LOSS_NAME = "Share wrong"
    GAP_COUNTS = "The gap"

    def make_card(self, model: Model) -> MulticlassScorecard:
        return MulticlassScorecard(model, self.predictions.classes)

    def validate(self) -> None:
        super().validate()
        _ = self.prices

    @property
    def k(self) -> int:
        return self.options.get("k") or 2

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

    @cached_property
    def class_names(self) -> list[str]:
        """As the audience sees them. The card's are the file's own."""
        return self.words.names.apart(self.predictions.actual, self.card.names)

    # Money

    @cached_property
    def prices(self) -> Prices:
        given = [self.options.get(name) for name in ("mistake_cost", "review_cost", "mix_up_costs")]
        return self.memo.get("prices", given, lambda: Prices.of(self.card.names, self.options))

    @property
    def has_costs(self) -> bool:
        return self.prices.are_complete

    @property
    def missing_cost(self) -> str:
        return "An ordinary mix-up" if self.prices.are_begun and not self.has_costs else ""

    @property
    def judged_by(self) -> object:
        return super().judged_by, self.prices

    @cached_property
    def spending(self) -> Spending:
        return self.remembered("spending", lambda: Spending(self.card, self.prices))

    @property
    def prices_reviews(self) -> bool:
        """Whether the money follows the slider. Otherwise it is for the model deciding every row."""
        return self.has_costs and self.spending.review is not None

    @property
    def last_position(self) -> int:
        return self.card.by_confidence.levels if self.card.by_confidence else 1

    @property
    def priced_position(self) -> int:
        return int(self.position) if self.prices_reviews else self.last_position

    @property
    def reviewed(self) -> float:
        return self.cells.unlisted if self.cells and self.prices_reviews else 0.0

    @property
    def cost(self) -> float:
        return float(self.spending.costs[self.priced_position])

    @property
    def guessed_class(self) -> int:
        return self.spending.cheapest_class if self.has_costs else self.card.matrix.commonest

    def matrix_of(self, against: Against) -> Matrix:
        if against == "today" and self.todays:
            return self.todays.card.matrix
        matrix = self.card.matrix
        return Matrix(np.diag(matrix.sizes)) if against == "people" else matrix.of_always_guessing(self.guessed_class)

    @property
    def own_losses(self) -> Floats:
        return self.spending.alone if self.has_costs else self.card.loss

    def plan_losses(self, against: Against) -> Floats:
        if against == "people":
            return np.full(len(self.card.loss), self.prices.review)
        return self.prices.matrix[self.card.actual, self.guessed_class] if self.has_costs else self.card.baseline_loss

    @property
    def best_plan(self) -> Against:
        is_priced = self.has_costs and self.prices.review is not None
        return "people" if is_priced and self.cost_of("people") < self.cost_of("commonest") else "commonest"

    def plan_name(self, against: Against) -> str:
        if against == "people":
            return f"having people decide every {self.words.row}"
        return f"always saying “{self.class_names[self.guessed_class]}”" if self.has_costs else self.NO_MODEL

    def heading_of(self, against: Against) -> str:
        names = {"people": "People alone", "commonest": f"Always “{self.class_names[self.guessed_class]}”"}
        return names.get(against) or super().heading_of(against)

    def _in_file(self, against: Against, position: int) -> Mean:
        def savings() -> Callable[[int], Mean]:
            without = self.losses_of(against)
            return cache(self.card.running_mean(without - self.own_losses, without - (self.prices.review or 0)))

        saving = self.remembered(("savings", against), savings)(position)
        return self.spending.widened(saving) if position else saving

    def _cross_fitted(self, against: Against) -> Mean:
        def make() -> Mean:
            saving = self.card.lead(self.spending.held_out, self.losses_of(against))
            return self.spending.widened(saving, self._in_file(against, self.spending.cheapest).value - saving.value)

        return self.remembered(("cross-fitted", against), make)

    def lead_over(self, against: Against) -> Mean:
        """Any share may have been read off the chart, so none promises more than the cheapest does on new rows."""
        if not self.prices_reviews:
            return self.spending.widened(self.plain_lead(against)) if self.has_costs else self.plain_lead(against)
        own = self._in_file(against, self.priced_position)
        if not self.position or self.position == self.fixed_position:
            return own
        fitted = self._cross_fitted(against)
        return fitted if fitted.value < own.value else own

    def contest(self, against: Against) -> Contest:
        contest = super().contest(against)
        if not self.prices_reviews or contest.verdict != "unclear" or self.position > self.spending.cheapest:
            return contest
        if self.position == self.fixed_position:
            return contest
        # The cheapest share of a poor model is next to none, which ties with people.
        counts = self.card.by_confidence
        assert counts is not None
        tenths = {counts.position_nearest(counts.total * tenth / 10) for tenth in range(1, 11)}
        savings = (self._in_file(against, position) for position in sorted(tenths))
        if contest.is_ahead or not all(each.value < 0 and each.p_value < 0.05 for each in savings):
            return contest
        p_value = max(self._in_file(against, position).p_value for position in tenths)
        return replace(contest, verdict="worse", p_value=p_value, reason="no_share_pays")

    @property
    def compared_losses(self) -> tuple[Floats, Floats]:
        if not self.prices_reviews:
            return super().compared_losses
        in_file = self.spending.each_row(np.where(self.card.levels < self.position, 1.0, 0.0))
        return self.spending.held_out if self.position == self.spending.cheapest else in_file, in_file

    @property
    def compared_at(self) -> object:
        return self.priced_position

    @property
    def mix_up_quantities(self) -> tuple[list[int], dict[str, Floats]]:
        """Every position that may be priced, and the mix-ups that each price applies to there."""
        positions = sorted({*map(int, self.stops), self.last_position} if self.card.by_confidence else {1})
        made = lambda: quantities_at(self.card, self.prices, positions, self.card.weights)  # noqa: E731
        return positions, self.memo.get(("quantities", self.slot), (self.judged_by, positions), made)

    def quantities_in(self, cells: Floats) -> dict[str, float]:
        """The mix-ups in a matrix that each price applies to."""
        prices = self.prices
        sums = np.bincount(prices.places.ravel(), (cells * prices.quantities).ravel(), len(prices.keys) + 1)
        return dict(zip(prices.keys, sums[1:].tolist(), strict=True))

    def priced(self, amount: float, quantities: Mapping[str, float]) -> PricedAmount:
        used = {key: quantity for key, quantity in quantities.items() if quantity and key != FIXED}
        return PricedAmount(amount, self.words.amount, used, quantities.get(FIXED, 0.0))

    def cost_of_mix_up(self, actual: int, predicted: int, times: float) -> PricedAmount:
        prices, kind = self.prices, (actual, predicted)
        quantity = {prices.keys[prices.places[kind] - 1]: times * float(prices.quantities[kind])}
        return self.priced(times * float(prices.matrix[kind]), quantity)

    @property
    def priced_cost(self) -> PricedAmount:
        positions, quantities = self.mix_up_quantities
        place = positions.index(self.priced_position)
        mix_ups = {key: float(each[place]) for key, each in quantities.items()}
        return self.priced(self.cost, mix_ups | {"review_cost": self.reviewed})

    def priced_cost_of(self, against: Against) -> PricedAmount:
        reviews = {"review_cost": self.card.total * (against == "people")}
        return self.priced(self.cost_of(against), self.quantities_in(self.matrix_of(against).cells) | reviews)

    # The approval

    @property
    def price_list(self) -> str:
        own = sorted((self.options.get("mix_up_costs") or {}).items())
        kinds = [f"{real} as {said}: {cost:.15g}" for real, costs in own for said, cost in sorted(costs.items())]
        return ", ".join([f"{self.options.get('mistake_cost') or 0:.15g}", *kinds])

    @property
    def shared_classes(self) -> tuple[str, ...]:
        commonest = np.argsort(-self.card.matrix.guesses, kind="stable")[:_MOST_STORED]
        return tuple(self.card.names[each] for each in commonest if self.shown.classes[each])

    @property
    def approved_position(self) -> int | None:
        counts, rule = self.card.by_confidence, self.approval and self.approval.rule
        return rule.cut_off.position(counts) if counts and rule and not self.beside else None

    @property
    def fixed_position(self) -> int | None:
        """The approved one, if it was not chosen on these rows."""
        return self.approved_position if self.earlier_approval else None

    @property
    def rule_on_screen(self) -> ListRule | None:
        typed, approved = self.options.get("threshold"), self.approval and self.approval.rule
        if self.card.by_confidence is None:
            return None
        if approved and self.position == self.approved_position and typed in (None, approved.value):
            return approved
        if self.threshold is None:
            return ListRule("length", 0.0)
        is_all = self.position == self.last_position and typed is None  # and so all of the next file
        return ListRule("score", min(self.threshold, 0.0) if is_all else self.threshold, typed is not None)

    # The slider

    @property
    def threshold(self) -> float | None:
        counts, typed = self.card.by_confidence, self.options.get("threshold")
        if counts is None:
            return None
        rule = self.approval and self.approval.rule
        if typed is None and rule and rule.kind == "score" and (rule.is_typed or self.earlier_approval):
            typed = rule.value
        is_typed = typed is not None and counts.position_of(typed) == self.position
        return typed if is_typed else shortest_threshold(counts, int(self.position))

    def usual_position(self) -> int:
        if (fixed := self.fixed_position) is not None:
            return fixed
        if self.has_costs:
            return self.spending.cheapest if self.prices_reviews else self.last_position
        counts = self.card.by_confidence
        return counts.position_nearest(counts.total * _USUAL_SHARE) if counts else 1

    def chosen_position(self) -> int:
        wanted = values.cut_off(self.options)
        counts = self.card.by_confidence
        if wanted and counts is None:
            given = next(name for name in ("threshold", "top", "purity") if self.options.get(name) is not None)
            raise InputError("The file does not say how sure the model is.", "Leave the cut-off out.", setting=given)
        if wanted and counts:
            return wanted.position(counts)
        return self.usual_position() if self.approved_position is None else self.approved_position

    def usual_stops(self) -> list[int]:
        return self.card.usual_stops

    def shareable_stops(self) -> list[int]:
        counts = self.card.by_confidence
        assert counts is not None
        shares = disclosure.roundest_first(np.arange(101.0)) / 100
        chosen, others = [int(self.position)], counts.positions_within(shares * counts.total)
        apart = disclosure.lists_apart(counts, chosen, [self.usual_position()], others).tolist()
        # Each kind that has its own price is counted at each stop.
        counted = list(quantities_at(self.card, self.prices, apart, self.card.rows.repeats).values())[1:]
        priced = [disclosure.at_least(FEWEST_ROWS, np.diff(each)) for each in counted]
        kept = [apart.index(at) for at in (*chosen, self.usual_position(), *others) if at in apart]
        # A step with one such mix-up could point at its row, but the chosen share only parts the file in two.
        fixed = kept[:1] if self.position in apart and self.card.rows.row_weights is None else []
        return [apart[place] for place in disclosure.separated(kept, priced, fixed)]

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
        if wanted is None and self.approved_position not in (None, self.usual_position()):
            wanted = CutOff("count", float(counts.listed[self.usual_position()]))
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
