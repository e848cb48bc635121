"""Ranking by chance × worth, where what a row is worth comes from a column."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ....arrays import Floats
from ....data.row_source import Formula, RowSource, Values
from ....errors import InputError
from ....stats import advantage, roc
from ....stats.advantage import Alternative
from ....stats.chances import Calibration, odds_ratio
from ....stats.cross_fit import estimate_alone
from ....stats.decision import Contest
from ....stats.hindsight_amounts import Leak, leak_in
from ....stats.value import Amount, Costs, Limits, Payoff
from ..scorecard import Scorecard
from .worth import Worth, amount_column, gains_among, worth_of

_SETTING = "rank_by"


class WorthCard(Scorecard):
    """A model's rows in order of expected worth. Whether the model itself is any good is still judged by its scores."""

    def __init__(self, by_score: Scorecard, rows: RowSource) -> None:
        super().__init__(by_score.model, rows)
        self._as_scored = by_score

    @property
    def as_scored(self) -> Scorecard:
        return self._as_scored

    @cached_property
    def chances(self) -> Floats | None:
        return None  # rows of equal expected worth have different ones

    @cached_property
    def skill(self) -> Contest:
        return self.as_scored.skill

    @cached_property
    def training_auc(self) -> roc.Auc | None:
        return self.as_scored.training_auc

    @cached_property
    def calibration(self) -> Calibration | None:
        return self.as_scored.calibration

    @cached_property
    def log_loss(self) -> float | None:
        return self.as_scored.log_loss

    @cached_property
    def brier(self) -> float | None:
        return self.as_scored.brier


@dataclass(frozen=True)
class Addition:
    """What the best list by expected worth gains, what the best by score does, and the one against the other."""

    by_worth: float
    by_score: float
    contest: Contest
    alone: float = 0.0  # what the amounts gain with no model, worked out only for an offer


def amounts_in(money: Costs | Payoff | None) -> list[str]:
    """The amounts that come from a column."""
    if money is None:
        return []
    cells = [money.case_value] if isinstance(money, Costs) else [money.tp, money.fp, money.fn, money.tn]
    return [each for each in cells if isinstance(each, str)]


def worth_columns(card: Scorecard, money: Costs | Payoff | None) -> list[str]:
    return list(dict.fromkeys(amount_column(card.rows.table, each, _SETTING)[0] for each in amounts_in(money)))


def _expected_worth(card: Scorecard, money: Costs | Payoff, *, without_model: bool = False) -> Formula:
    counts, trained_rate = card.counts, card.population.trained_rate
    odds = odds_ratio(counts, trained_rate) if trained_rate is not None and counts.has_both_classes else None
    return _formula(card.rows, money, odds, counts.base_rate if without_model else None)


def _formula(rows: RowSource, money: Costs | Payoff, odds: float | None, same_chance: float | None = None) -> Formula:
    """With costs, chance × worth, whose order no cost changes. With a payoff table, what listing a row should add."""

    def formula(scores: Values, columns: Mapping[str, Values]) -> Values:
        def of(amount: Amount) -> Values:
            if not isinstance(amount, str):
                return rows.constant(amount)
            name, factor = amount_column(rows.table, amount, _SETTING)
            return columns[name] * rows.constant(factor)

        chance = 1 - scores if rows.lower_is_likelier else scores
        if same_chance is not None:
            chance = rows.constant(same_chance)
        elif odds is not None:
            moved = chance * rows.constant(odds)
            chance = moved / (moved + (1 - chance))
        if isinstance(money, Costs):
            return chance * of(money.case_value)
        return chance * (of(money.tp) - of(money.fn)) + (1 - chance) * (of(money.fp) - of(money.tn))

    return formula


def _ranked(card: Scorecard, money: Costs | Payoff, formula: Formula, exact_at: tuple[float, ...] = ()) -> RowSource:
    rows = card.rows.rescored(formula, worth_columns(card, money), _SETTING)
    return replace(rows, population=replace(card.population, trained_rate=None), exact_at=exact_at)


def ranked_by_worth(card: Scorecard, money: Costs | Payoff, exact_at: tuple[float, ...] = ()) -> WorthCard:
    """Raises InputError unless every row has its amounts."""
    return WorthCard(card, _ranked(card, money, _expected_worth(card, money), exact_at))


def in_order_of_worth(rows: RowSource, card: Scorecard, money: Costs | Payoff) -> RowSource:
    """Rank other rows of the card's model, such as those with no outcome yet."""
    return rows.rescored(_expected_worth(card, money), worth_columns(card, money), _SETTING)


def worth_of_rows(rows: RowSource, card: Scorecard, money: Costs | Payoff) -> Values:
    """Work out what any of the card's model's rows are ranked by. Raises InputError unless each has its amounts."""
    return rows.computed(_expected_worth(card, money), worth_columns(card, money), _SETTING)


def by_expected_worth(rows: RowSource, money: Costs | Payoff, odds: float | None) -> RowSource:
    """Rank new rows, whose scores' odds are multiplied by `odds`, as the approved ones' were."""
    columns = [amount_column(rows.table, each, _SETTING)[0] for each in amounts_in(money)]
    return rows.rescored(_formula(rows, money, odds), list(dict.fromkeys(columns)), _SETTING)


def leaks_in(card: Scorecard, money: Costs | Payoff) -> dict[str, Leak]:
    """Find the columns of amounts that look as if they were filled in after the outcome."""

    def of(name: str) -> Leak | None:
        by_amount = _ranked(card, money, lambda _, columns: columns[name])
        return leak_in(by_amount.by_score.counts)

    return {name: leak for name in worth_columns(card, money) if (leak := of(name))}


def require_rankable(card: Scorecard, money: Costs | Payoff | None, leak_checked: bool) -> None:
    if money is None or not amounts_in(money):
        cause = "Ranking by expected worth needs a worth that differs from row to row."
        raise InputError(cause, "Take the worth of one case, or a payoff, from a column.", setting=_SETTING)
    if card.chances is None:
        cause = f"Ranking by expected worth needs chances, and “{card.name}” does not hold scores from 0 to 1."
        raise InputError(cause, "Export the model's probabilities, or rank by score.", setting=_SETTING)
    for name, leak in leaks_in(card, money).items():
        if leak == "certain" or not leak_checked:
            cause = f"“{name}” all but tells the outcome, so it may be known only afterwards, and cannot rank a list."
            checked = "" if leak == "certain" else " If this one is, say that you have checked for leaks."
            raise InputError(cause, f"Use an amount that is known before acting.{checked}", setting=_SETTING)


def picked_by(card: Scorecard, formula: Formula, columns: list[str], threshold: float, lower: bool) -> Values:
    """Give 1 for each row that a formula puts at the threshold or before it."""
    rows, sign = card.rows, -1 if lower else 1
    values = rows.computed(formula, columns, _SETTING)
    return rows.flags(values * sign >= rows.constant(threshold * sign))


def _best_list_of(other: Worth, estimate: float, formula: Formula, own: Worth) -> Alternative:
    """The best list in another order, along the order of `own`, at its `estimate` for new rows."""
    curve, card = other.curve, own.card.as_scored
    threshold = curve.counts.threshold(curve.best)
    if threshold is None or estimate <= 0:
        return replace(Alternative.without_model(own.curve), against="nobody", share=0.0)
    picked = picked_by(card, formula, worth_columns(card, own.money), threshold, other.card.lower_is_likelier)
    cases, others = gains_among(own.card, own.money, picked)
    hindsight = curve.gain(curve.best) - estimate
    return Alternative("constant", 1.0, cases, others, own.curve.counts.levels, curve.fixed_cost, hindsight)


def alone(card: Scorecard, money: Costs | Payoff, limits: Limits) -> Worth:
    """What the amounts would gain with no model, if every row were given the same chance."""
    rows = _ranked(card, money, _expected_worth(card, money, without_model=True))
    return worth_of(Scorecard(card.model, rows), money, limits)


def estimate_of(worth: Worth) -> float:
    """`cross_fit.estimate`, for a list whose range is not needed."""
    return estimate_alone(worth.curve, base_rate_known=worth.card.knows_base_rate)


def by_worth_alone(worth: Worth, limits: Limits) -> Alternative:
    card, money = worth.card.as_scored, worth.money
    other = alone(card, money, limits)
    return _best_list_of(other, estimate_of(other), _expected_worth(card, money, without_model=True), worth)


def addition(by_worth: Worth, by_score: Worth) -> Addition:
    other = _best_list_of(by_score, by_score.cross_fit.estimate, lambda scores, _: scores, by_worth)
    other = replace(other, against="today")  # a paired test
    curve, cross_fit = by_worth.curve, by_worth.cross_fit
    contest = advantage.contest(curve, cross_fit, other, curve.best, by_worth.card.knows_base_rate)
    if contest.verdict == "better" and contest.interval and (gain := contest.gain):
        # A file that lacks the few largest cases understates both the addition and its spread: so a log scale above.
        contest = replace(
            contest, interval=contest.interval._replace(high=gain * math.exp(contest.interval.high / gain - 1))
        )
    return Addition(cross_fit.estimate, other.gain, contest)
