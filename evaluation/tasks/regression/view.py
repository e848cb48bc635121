"""Predicted numbers as a View. The slider's position is the tolerance itself."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from ...arrays import Floats, Ints
from ...data import Model, Predictions
from ...memo import Memo
from ...options import Options, values
from ...stats import disclosure
from ...stats.confusion import Confusion
from ...stats.decision import Against, verdict_of
from ...stats.losses import Mean
from ...stats.regression_errors import Errors, Tenth, quantile
from ...text import numbers
from ..loss.view import LossView
from .groups import NumberTests
from .rounded import rounded
from .scorecard import RegressionScorecard

_CURRENCY_CODES = ("AUD", "CAD", "CHF", "CNY", "EUR", "GBP", "INR", "JPY", "USD")
_SAVING_THAT_MATTERS = 0.05


class Margin(NamedTuple):
    amount: float
    share_saved: float
    wins: bool  # whether the model would then beat every alternative


def _is_symbol(unit: str) -> bool:
    return len(unit) == 1 and unicodedata.category(unit) == "Sc"


class RegressionView(LossView[RegressionScorecard]):
    NO_MODEL, NO_MODEL_CODE = "guessing the average", "constant"
    TODAY = "today's forecast"
    LOSS_NAME = "Average miss"
    FEWEST_TO_SHARE = 20  # a report holds over a dozen sums of the real values, from which fewer could be solved

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        """Apply the options. An outcome in euros is costed in euros, though a currency never becomes the unit."""
        view = super().open(predictions, options, memo)
        unit = view.words.unit
        in_money = unit and not view.words.currency and (_is_symbol(unit) or unit in _CURRENCY_CODES)
        return replace(view, words=replace(view.words, currency=unit)) if in_money else view

    def make_card(self, model: Model) -> RegressionScorecard:
        return RegressionScorecard(model)

    @property
    def given_prices(self) -> tuple[float | None, float | None]:
        """The cost of each unit too high, and of each too low."""
        return self.options.get("over_cost"), self.options.get("under_cost")

    @property
    def prices(self) -> tuple[float, float]:
        over, under = self.given_prices
        assert over is not None
        assert under is not None
        return over, under

    @property
    def has_costs(self) -> bool:
        return None not in self.given_prices and any(self.given_prices)

    @property
    def price_list(self) -> str:
        return ", ".join(f"{each:.15g}" for each in self.prices)

    @property
    def missing_cost(self) -> str:
        is_one_blank = self.given_prices.count(None) == 1
        return f"Being too {('high', 'low')[self.given_prices.index(None)]}" if is_one_blank else ""

    @property
    def judged_by(self) -> object:
        return super().judged_by, self.given_prices

    def errors_of(self, against: Against) -> Errors:
        if against == "today" and self.todays:
            return self.todays.card.errors
        if not self.has_costs:
            return self.card.baseline
        return self.remembered("cheapest guess", lambda: self.card.errors.of_the_cheapest_guess(*self.prices))

    def too_high_and_low(self, errors: Errors) -> tuple[float, float]:
        """Their gap tells the cheapest guess, which is a real value. A report's tells it rounded, at equal cost."""
        high, low = errors.too_high_and_low
        if not (self.offered and self.has_costs and errors is self.errors_of("constant") and high and low):
            return high, low
        guess, step = errors.predicted[0], disclosure.round_step(np.array(min(high, low) / self.card.total / 10))
        (over, under), gap = self.prices, float(np.round(guess / step) * step - guess) * self.card.total
        return high + gap * under / (over + under), low - gap * over / (over + under)

    @property
    def without(self) -> Errors:
        """The misses that the model's are shown beside."""
        return self.errors_of(self.ways[0])

    @property
    def own_losses(self) -> Floats:
        if not self.has_costs:
            return self.card.loss
        return self.remembered("costs", lambda: self.card.errors.costs(*self.prices))

    def plan_losses(self, against: Against) -> Floats:
        return self.errors_of(against).costs(*self.prices) if self.has_costs else self.card.baseline_loss

    def lead_over(self, against: Against) -> Mean:
        """With lopsided costs, a few misses on the dear side decide, and a file may have fewer than its share."""
        if not self.has_costs or self.prices[0] == self.prices[1]:
            return self.plain_lead(against)

        def widened() -> Mean:
            (over, under), sizes = self.prices, []
            for errors in (self.card.errors, self.errors_of(against)):
                if (is_dear := errors.signed * (over - under) > 0).any():
                    sizes.append(self.card.mean(errors.signed**2, np.flatnonzero(is_dear)).value)
            return self.card.with_unseen(self.plain_lead(against), abs(over - under) * math.sqrt(sum(sizes)))

        return self.remembered(("widened", against), widened)

    def plan_name(self, against: Against) -> str:
        return "the cheapest fixed guess" if self.has_costs else self.NO_MODEL

    @property
    def margin(self) -> Margin | None:
        """What to add to each prediction, if at these costs that is cheaper beyond luck and by enough to matter."""

        def find() -> Margin | None:
            errors = self.card.errors
            amount = numbers.to_figures(2).rounded(errors.cheapest_margin(*self.prices))
            costs = errors.shifted(amount).costs(*self.prices)
            saving = self.card.lead(costs, self.own_losses)
            share = saving.value * self.card.total / (self.cost or 1)
            if saving.p_value >= 0.05 or share < _SAVING_THAT_MATTERS:
                return None
            leads = [self.card.lead(costs, self.losses_of(against)) for against in self.ways]
            return Margin(amount, share, all(verdict_of(each.value, each.p_value) == "better" for each in leads))

        return self.remembered("margin", find) if self.has_costs else None

    @property
    def cheapest_plan(self) -> tuple[str, float]:
        """A margin needs no model, so today's forecast may have one too."""
        plans = [super().cheapest_plan]
        if margin := self.todays and self.todays.margin:
            size = self.in_units(abs(margin.amount))
            shift = f"adding {size} to" if margin.amount > 0 else f"subtracting {size} from"
            plans.append((f"{shift} {self.TODAY}", self.cost_of("today") * (1 - margin.share_saved)))
        return min(plans, key=lambda plan: plan[1])

    def cells(self, errors: Errors | None = None) -> Confusion:
        """Count the rows within the tolerance as listed, and those that run high as cases."""
        sizes = (errors or self.card.errors).sizes
        return sizes.confusion(sizes.position_of(self.position))

    def within(self, errors: Errors | None = None) -> float:
        cells = self.cells(errors)
        return cells.listed / cells.total

    def covering(self, share: float, errors: Errors | None = None) -> float:
        """A round tolerance that holds at least this share."""
        sizes = (errors or self.card.errors).sizes
        level = int(np.searchsorted(sizes.listed, share * sizes.total * (1 - 1e-12)))
        return numbers.rounded_up(float(sizes.scores[max(level - 1, 0)]))

    def usual_position(self) -> float:
        return self.covering(0.9)

    def chosen_position(self) -> float:
        tolerance = self.options.get("tolerance")
        return self.usual_position() if tolerance is None else float(tolerance)

    @property
    def widest(self) -> float:
        """The tolerance that holds every row. In a report it is far rounder, since the largest miss is one row's."""
        if self.least_step == 1:
            return self.covering(1)
        largest = max(self.covering(1), self.covering(1, self.without))
        decade = 10.0 ** math.floor(math.log10(largest or 1))
        return next(round_size for size in (1, 2, 5, 10) if (round_size := float(f"{size * decade:.1g}")) >= largest)

    @property
    def reach(self) -> float:
        """Where the slider and the chart end: a few huge errors must not squeeze the rest into a corner."""
        return min(self.widest, numbers.rounded_up(2 * self.covering(0.9))) or self.widest or 1.0

    def usual_stops(self) -> list[float]:
        decade = 10 ** math.floor(math.log10(self.reach / 100))
        step = next(size * decade for size in (1, 2, 5, 10) if size * decade * 150 >= self.reach)
        even = [float(f"{step * index:.12g}") for index in range(math.ceil(self.reach / step) + 1)]
        return sorted({*even, max(self.widest, even[-1])})

    def shareable_stops(self) -> list[float]:
        """Choose a report's tolerances. The user's stays, as nobody can tell which rows it takes in."""
        stops = sorted({*self.usual_stops(), self.usual_position(), self.position})
        wanted = [stops.index(self.usual_position()), *disclosure.roundest_first(np.array(stops))]
        rules = [*self.rules(stops, self.card.errors), *self.rules(stops, self.without)]
        return [stops[place] for place in disclosure.separated(wanted, rules, [stops.index(self.position)])]

    @staticmethod
    def rules(stops: Sequence[float], errors: Errors) -> list[disclosure.Rule]:
        sizes = errors.sizes
        within = sizes.positions_of(np.array(stops, np.float64))
        rows = np.diff(sizes.cases.rows[within] + sizes.others.rows[within])
        rules = [disclosure.at_least(disclosure.FEWEST_ROWS, rows), *disclosure.weighted(sizes, within)]
        if errors.sampling.clusters is not None:
            steps = np.searchsorted(stops, errors.exact_sizes())  # the first stop's own rows are before any step
            rules += [each.between(np.arange(1, len(stops) + 1)) for each in errors.of_clusters(steps, len(stops) + 1)]
        return rules

    def rounded_for_sharing(self) -> Predictions:
        others = [errors for errors in map(self.errors_of, self.ways) if errors is not self.card.baseline]
        return rounded(self.predictions, self.card, others)

    def for_sharing(self) -> Self:
        slot, view = ("rounded", self.model.name), self
        predictions, memo = self.memo.get(slot, self.judged_by, lambda: (self.rounded_for_sharing(), Memo()))
        if predictions is not self.predictions:
            if self.is_approved_file:  # which the rounded rows could not show
                view = replace(self, options={**self.options, "approved": None})
            view = replace(view, predictions=predictions, model=predictions.model(self.model.name), memo=memo)
        shared = LossView.for_sharing(view)
        if (shared.decision.is_use, shared.verdict) != (self.decision.is_use, self.verdict):
            raise disclosure.refusal("The verdict hangs on a few real values", "Check the largest misses for slips.")
        return shared

    @property
    def has_tenths(self) -> bool:
        """Whether tenths can be shown. In a small file, one would be a row or two."""
        return self.card.unit_count >= 10 * self.least_step

    @property
    def tenths(self) -> list[Tenth]:
        if not self.offered:
            return self.card.errors.tenths
        return self.card.errors.shared_tenths if self.has_tenths else []

    def splits(self) -> list[Ints]:
        errors = self.card.errors
        return [np.searchsorted(errors.shared_edges[0], errors.levels + 1)]

    @property
    def departures(self) -> str:
        steps = []
        if rows := self.predictions.table.rows_at(np.array(self.model.rounded, np.int64)):
            values = "value of 1 row is" if rows == 1 else f"values of {rows} rows are"
            steps.append(f"the real {values} rounded, so averages and costs differ from the dashboard's")
        if self.offered and self.has_tenths and not self.card.errors.shared_edges[1]:
            steps.append("some neighbouring tenths share one average")
        return f"To keep single rows private, {', and '.join(steps)}." if steps else ""

    def ask(self, kind: str, value: float) -> tuple[dict[str, Any], str]:
        if kind == "share":
            wanted = values.asked_cut_off(kind, value)
            assert wanted is not None
            value = self.covering(wanted.value)
        return {"tolerance": None if kind == "suggested" else value}, ""

    def unit_format(self, figures: int = 2) -> numbers.NumberFormat:
        return numbers.NumberFormat(numbers.to_figures(figures).digits, self.words.unit)

    def lined_up(self, pairs: Floats) -> numbers.NumberFormat:
        """One number of decimals for some real values and their predictions, so that a table's columns line up."""
        largest_miss = max(np.ptp(pairs, axis=1).max(), np.abs(pairs).max() / 1e6)  # anything less is rounding error
        places = max(2 - math.floor(math.log10(largest_miss or 1)), 0)
        return replace(numbers.to_places(places), unit=self.words.unit)

    def in_units(self, amount: float, figures: int = 2) -> str:
        return self.unit_format(figures)(amount)

    def titled(self, title: str) -> str:
        """Add the unit to the title of an axis, or of a column of bare figures."""
        return f"{title} ({self.words.unit})" if self.words.unit else title

    @property
    def one_unit(self) -> str:
        unit = self.words.unit or "unit"
        if not unit[-1].isalpha():
            return f"each {self.in_units(1)}"
        return f"each {self.words.one_unit}"

    @property
    def group_tests(self) -> NumberTests:
        return NumberTests(self.predictions.table, self.card, self.prices if self.has_costs else None)

    @property
    def spell_loss(self) -> numbers.NumberFormat:
        return self.unit_format(3)

    def typical(self, errors: Errors | None = None) -> float:
        return quantile((errors or self.card.errors).sizes, 0.5)
