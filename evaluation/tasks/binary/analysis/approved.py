"""An approval, laid over a yes/no model's counts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ....data import Predictions
from ....errors import InputError
from ....options.approval import Approval, Gain, RankedBy, StoredBands, fingerprint
from ....stats.acted_on import bands_reached, part
from ....stats.chances import odds_ratio
from ....stats.counts import Counts
from ....stats.score_bands import BandTotals, FrozenBands
from ....stats.value import Amount, Costs, Payoff
from ...base.approved import misfit
from ..scorecard import Scorecard
from .settings import Settings
from .worth import Worth

_NO_CHANCE = 2  # a score just over 1 may be a slip, but this is another scale
_NEARLY_ALL = 0.98  # a spreadsheet may round a few of a list's scores to below its cut-off


@dataclass(frozen=True)
class ApprovedList:
    approval: Approval
    position: int  # of the list that its rule makes here
    is_same_file: bool  # then the rule was chosen on these very rows, and hindsight flatters it
    is_alone: bool = False  # whether the file holds only that list, as when the outcomes were filled in on it


def worth_key(money: Costs | Payoff, trained_rate: float | None) -> str:
    """Spell what expected worth is made from, for `RankedBy.worth`."""
    amounts = [money.case_value] if isinstance(money, Costs) else [money.tp, money.fp, money.fn, money.tn]
    return _spelled(each for each in (*amounts, trained_rate) if each is not None)


def _spelled(amounts: Iterable[Amount]) -> str:
    return ", ".join(each if isinstance(each, str) else f"{each:.15g}" for each in amounts)


def order_of(card: Scorecard, predictions: Predictions, settings: Settings) -> RankedBy:
    scored, money = card.as_scored, settings.money
    worth = worth_key(money, settings.population.trained_rate) if money and scored is not card else ""
    return RankedBy("binary", card.name, predictions.positive, scored.lower_is_likelier, not card.has_scores, worth)


def fingerprint_of(counts: Counts, bands: StoredBands | None) -> str:
    if bands is None:
        return fingerprint([counts.row_count])
    ends = counts.band_ends(bands.edges)[1:]
    return fingerprint([*counts.cases.rows[ends], *counts.others.rows[ends]])


def approved_list(card: Scorecard, predictions: Predictions, settings: Settings) -> ApprovedList | None:
    approval, counts = settings.approval, card.counts
    if approval is None or approval.rule is None or misfit(approval.order, order_of(card, predictions, settings)):
        return None
    if approval.are_chances and (highest := card.as_scored.counts.score_range[1]) > _NO_CHANCE:
        cause = (
            f"The approved scores ran from 0 to 1, but “{card.name}” reaches {highest:.3g}, so the rule cannot apply."
        )
        raise InputError(cause, "Put the scores on their old scale, or set the approval aside.", setting="refit")
    position = approval.rule.cut_off.position(counts)
    if approval.rule.kind == "length":  # it stands for a limit, so a tighter one replaces it
        position = min(position, counts.position_within(settings.limits.longest_list(settings.money)))
    is_same_file = approval.fingerprint == fingerprint_of(counts, approval.bands)
    return ApprovedList(approval, position, is_same_file, is_only_the_list(counts, approval))


def _reached(counts: Counts, bands: StoredBands) -> int:
    return bands_reached(bands.totals.rows, BandTotals.of(counts, bands.edges).rows, counts.row_count)


def is_only_the_list(counts: Counts, approval: Approval) -> bool:
    """Whether the rule picks all of these rows, and the lower scores that the approved file had are missing."""
    if approval.rule is None or approval.bands is None:
        return False
    is_all = counts.listed[approval.rule.cut_off.position(counts)] >= _NEARLY_ALL * counts.total
    return bool(is_all) and _reached(counts, approval.bands) < len(approval.bands.bands)


def unscaled(card: Scorecard) -> Counts:
    return card.counts.scaled(*(1 / each for each in card.factors)) if card.is_scaled else card.counts


def reference_for(card: Scorecard, approved: ApprovedList) -> FrozenBands | None:
    """The approved totals by score, as if their cases and others had been sampled as this file's were."""
    approval = approved.approval
    if (bands := approval.score_bands) is None:
        return None
    factors = np.divide(approval.factors, card.factors)
    kept = _reached(card.counts, bands) if approved.is_alone else len(bands.bands)
    if approved.is_alone and bands is approval.bands and approval.rule and approval.rule.kind == "score":
        kept = min(kept, bands.listed or kept)
    return FrozenBands(bands.edges[: kept - 1], part(bands.totals, slice(kept)).scaled(factors / factors[0]))


def prices_of(money: Costs | Payoff) -> str:
    if isinstance(money, Costs):
        return _spelled([money.action_cost, money.case_value, money.changed_share, money.incentive])
    return "payoff " + _spelled([money.tp, money.fp, money.fn, money.tn])


def gain_of(worth: Worth, position: int, widening: float) -> Gain:
    curve, counts, money = worth.curve, worth.curve.counts, worth.money
    added, squares = float(curve.added[position]), float(curve.cases.squares[position] + curve.others.squares[position])
    error = math.sqrt(max(squares - added**2 / counts.row_count, 0.0) * widening)
    return Gain(float(f"{added / counts.total:.9g}"), float(f"{error / counts.total:.2g}"), prices_of(money))


def scores_in(approval: Approval | None) -> list[float]:
    """List the scores at which an engine's counts must be exact."""
    if approval is None:
        return []
    edges = [edge for bands in (approval.bands, approval.by_score) if bands for edge in bands.edges.tolist()]
    return [approval.rule.value, *edges] if approval.rule and approval.rule.kind == "score" else edges


def approved_odds(model: str, settings: Settings) -> float | None:
    """Expected worth must be corrected as it was on approval, or this file's own base rate would move the cut-off."""
    approval = settings.approval
    return approval.odds if approval and settings.by_worth and approval.order.model == model else None


def with_odds(card: Scorecard, odds: float | None) -> Scorecard:
    """Give a new card the rate of training at which its scores' odds are multiplied by `odds`."""
    trained_rate, counts = card.population.trained_rate, card.counts
    if odds and trained_rate and counts.has_both_classes and not math.isclose(odds_ratio(counts, trained_rate), odds):
        card.population = replace(card.population, trained_rate=1 / (1 + odds / odds_ratio(counts, 0.5)))
    return card
