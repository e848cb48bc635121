"""A yes/no model's rows, counted by period, wherever they live."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ....data import Predictions
from ....data.array_rows import unjudged_source
from ....data.row_source import RowSource, Values
from ....data.timeline import Timeline
from ....errors import InputError
from ....stats import roc
from ....stats.advantage import Alternative, of_a_fixed_list
from ....stats.band_changes import can_be_judged, change_in_chances, change_in_ranking
from ....stats.counts import Counts
from ....stats.decision import Against, Contest, hardest
from ....stats.decline import find_declines
from ....stats.population import Population
from ....stats.score_bands import BandTotals, FrozenBands, frozen_edges
from ....stats.track import add_up, track_of
from ....stats.value import Costs, Payoff
from ...base.tracker import History
from ..scorecard import Scorecard
from .alternatives import alternatives_to, in_cases_found
from .approved import reference_for
from .expected_worth import WorthCard, in_order_of_worth
from .period_gains import PeriodGains
from .results import Analysis
from .todays_rule import TodaysRule, rule_of
from .worth import Worth, worth_of


@dataclass(frozen=True, eq=False, kw_only=True)
class ListHistory(History):
    card: Scorecard
    codes: Values  # each judged row's period
    judged: Mapping[int, Counts]  # in the order of the list, and not scaled. One code holds the rows with no date.
    unjudged: Mapping[int, Counts] | None  # rows with no outcome to judge by; None if they cannot be put in order
    as_scored: Mapping[int, Counts]
    bands: Mapping[int, BandTotals]

    def auc(self, code: int) -> float | None:
        found = self.once(("auc", code), lambda: roc.auc(self.as_scored[code])) if self.card.has_scores else None
        return found.value if found else None

    @cached_property
    def widening(self) -> dict[int, float]:
        return {code: totals.widening for code, totals in self.bands.items()}


def _by_period(rows: RowSource | None, timeline: Timeline) -> Mapping[int, Counts]:
    return {} if rows is None else rows.counts_by(timeline.periods_in(rows.columns))


def history_of(
    card: Scorecard, predictions: Predictions, money: Costs | Payoff | None, approved: FrozenBands | None = None
) -> ListHistory | None:
    """Count the periods, if there are several. Each is set against the `approved` totals, or else the earlier ones."""
    reference = approved.totals if approved else None
    timeline, scored = card.model.timeline, card.as_scored
    if timeline is None or len(calendar := timeline.calendar) < 2:
        return None
    pending = unjudged_source(predictions.table, card.model)
    if pending is not None:
        pending = replace(pending, lower_is_likelier=scored.lower_is_likelier)
    codes = timeline.periods_in(scored.rows.columns)
    judged, unjudged = scored.rows.counts_by(codes), _by_period(pending, timeline)
    edges = approved.edges if approved else frozen_edges(scored.counts)
    rows, every = add_up(calendar, edges, judged, unjudged)
    bands = add_up(calendar, edges, judged)[1] if unjudged else every
    if len(rows) < 2:
        return None
    complete = {code: totals for code, totals in bands.items() if not calendar.waiting[code]}
    declines, fewer = (
        find_declines(complete, compare, reference) for compare in (change_in_ranking, change_in_chances)
    )
    large = {code for code in complete if can_be_judged(bands[code])}
    track = track_of(calendar, rows, every, large, declines, fewer, reference)
    counted = ListHistory(
        predictions=predictions,
        timeline=timeline,
        track=track,
        card=card,
        codes=codes,
        judged=judged,
        unjudged=unjudged,
        as_scored=judged,
        bands=bands,
    )
    if scored is card or money is None:
        return counted
    by_worth = None
    with suppress(InputError):  # they may lack their amounts too
        by_worth = _by_period(pending and in_order_of_worth(pending, scored, money), timeline)
    codes = timeline.periods_in(card.rows.columns)
    return replace(counted, codes=codes, judged=card.rows.counts_by(codes), unjudged=by_worth)


def history_in(analysis: Analysis, card: Scorecard) -> ListHistory | None:
    if card.model.timeline is None:
        return None
    slot, money = ("history", card.name, card.as_scored is card), analysis.settings.money
    listed = analysis.approved(card)
    approval = None if listed is None or listed.is_same_file else listed.approval

    def count() -> ListHistory | None:
        reference = reference_for(card.as_scored, listed) if listed and approval else None
        return history_of(card, analysis.predictions, money, reference)

    return analysis.memo.get(slot, (card, approval), count)


def gains_in(analysis: Analysis, history: ListHistory) -> PeriodGains | None:
    card, money = history.card, analysis.settings.money
    if money is None:
        return None
    return analysis.memo.get(
        ("period gains", card.name), (card, money), lambda: PeriodGains.of(card, money, history.codes)
    )


def recent_card(history: ListHistory, money: Costs | Payoff | None) -> Scorecard:
    card: Scorecard = history.once("recent", lambda: _recent_card(history, money))
    return card


def _recent_card(history: ListHistory, money: Costs | Payoff | None) -> Scorecard:
    """The rows of the periods that still describe the model, scaled up to as many as the card has."""
    current, card = history.track.current, history.card.as_scored
    rows = card.rows
    kept = rows.only(history.timeline.periods_in(rows.columns), current)
    cases, others = np.sum(
        [(history.judged[code].cases.total, history.judged[code].others.total) for code in current], 0
    )
    rate = cases * card.factors[0] / (cases * card.factors[0] + others * card.factors[1])
    base_rate = float(rate) if card.knows_base_rate and 0 < rate < 1 else None
    population = Population(base_rate, card.population.trained_rate, max(card.counts.total, 1))
    recent = Scorecard(card.model, replace(kept, population=population))
    if history.card is card or money is None:
        return recent
    by_worth = in_order_of_worth(recent.rows, card, money)
    return WorthCard(recent, replace(by_worth, population=replace(population, trained_rate=None)))


def recent_rule(history: ListHistory, analysis: Analysis) -> TodaysRule | None:
    settings = analysis.settings
    card = recent_card(history, settings.money)

    def against_today() -> TodaysRule | None:
        today = settings.today if analysis.rule_to_beat(history.card) else None
        return None if today is None else rule_of(card, analysis.predictions, today, settings.turns_away)

    return analysis.memo.get(
        ("recent rule", card.name), (card, settings.today, settings.model, settings.turns_away), against_today
    )


def recent_worth(history: ListHistory, analysis: Analysis) -> tuple[Worth, list[Alternative]]:
    money, limits = analysis.settings.money, analysis.settings.limits
    assert money is not None
    card, rule = recent_card(history, money), recent_rule(history, analysis)

    def value() -> tuple[Worth, list[Alternative]]:
        worth = worth_of(card, money, limits)
        return worth, alternatives_to(worth, rule, limits, analysis.list_alone(history.card) is not None)

    return analysis.memo.get(("recent worth", card.name), (card, money, limits, rule), value)


def recent_contest(history: ListHistory, analysis: Analysis, position: int, against: Against | None = None) -> Contest:
    """Judge the list at a frozen cut-off on those periods alone, `against` one alternative or the hardest."""
    card = recent_card(history, analysis.settings.money)
    if analysis.settings.money is None:
        rule = recent_rule(history, analysis)
        found = analysis.memo.get(
            ("recent found", card.name), (card, rule), lambda: in_cases_found(card, rule) if rule else None
        )
        return hardest([*filter(None, [found]), card.skill])
    worth, others = recent_worth(history, analysis)
    threshold = history.card.counts.threshold(position)
    place = min(card.counts.position_of(threshold), worth.curve.last_allowed)
    return hardest([of_a_fixed_list(worth.curve, other, place) for other in others if against in (None, other.against)])
