"""What is stored when a yes/no list is approved."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...arrays import Ints
from ...errors import InputError
from ...options.approval import ListRule, StoredBands
from ...stats import disclosure
from ...stats.chances import odds_ratio
from ...stats.value import Costs, Limits, Payoff
from ..base.approving import Summed, band_ends, bands_of, edges_at, tidy
from .analysis.approved import fingerprint_of, gain_of, unscaled
from .analysis.history import ListHistory, history_in, recent_card
from .analysis.shared import SharedCard, column_sums
from .analysis.shared_sums import BesideToday, summed_columns
from .analysis.worth import amount_column, worth_of
from .scorecard import Scorecard
from .view import BinaryView


def rule_on_screen(view: BinaryView) -> ListRule:
    """A length where a limit ends the list, or the user chose one under a limit. Otherwise a score."""
    cut_off, longest, approved = view.analysis.settings.cut_off, view.analysis.longest_list, view.approved_list
    if not view.card.has_scores:
        return ListRule("score", 1.0)
    if approved and (rule := approved.approval.rule) and view.position == approved.position:
        is_another_score = cut_off and cut_off.kind == "score" and cut_off != rule.cut_off
        if not is_another_score:
            return rule
    if cut_off and cut_off.kind == "score":
        return ListRule("score", cut_off.value, is_typed=True)
    if longest < view.counts.total and view.position:
        if view.position == view.counts.position_within(longest):
            return ListRule("length", longest)
        is_held_back = view.worth is not None and view.worth.curve.is_held_back
        if cut_off.kind in ("count", "share") if cut_off else is_held_back:
            length = min(view.cells.listed, longest)  # a length stands for the limit, so it cannot pass it
            is_whole = view.counts.position_within(np.ceil(length)) == view.position
            return ListRule("length", float(np.ceil(length)) if is_whole else length)
    return ListRule("length", 0.0) if view.threshold is None else ListRule("score", view.threshold)


def totals_of(view: BinaryView) -> dict[str, Any]:
    """Give the fields of an approval that describe the file: after a decline, its periods since."""
    card, trained_rate = view.card, view.card.population.trained_rate or view.card.as_scored.population.trained_rate
    money, history = view.analysis.settings.money, history_in(view.analysis, view.card)
    history = history if history and 0 < len(history.track.current) < len(history.track.complete) else None
    stored = recent_card(history, money) if history else card
    marks, has_amounts = _marks(view)
    ends = None if marks is None else band_ends(card.counts, marks, [view.position])
    if history and ends:
        with_amounts = _apart_in_time(card, history, money, ends, view.position) if has_amounts else None
        ends, has_amounts = with_amounts or _apart_in_time(card, history, None, ends, view.position), bool(with_amounts)
    bands = by_score = gain = None
    if marks is not None and ends:
        rule = rule_on_screen(view)
        edges, listed = edges_at(card.counts, ends), ends.index(view.position) if view.position in ends else None
        if listed and listed < len(ends) - 1 and rule.kind == "score":
            edges[listed - 1] = rule.value
        bands = bands_of(unscaled(stored), edges, listed, _summed(view, stored) if has_amounts else None)
        by_score = _by_score(card, marks, stored, history) if view.is_by_worth else None
        if view.worth and has_amounts and listed is not None:
            worth = view.worth if stored is card else worth_of(stored, view.worth.money, Limits())
            position = stored.counts.position_of(view.threshold)
            gain = gain_of(worth, position, bands.widening)
    auc = stored.as_scored.auc if bands and card.has_scores else None
    has_odds = trained_rate and card.counts.has_both_classes
    return {
        "fingerprint": fingerprint_of(card.counts, bands),
        "are_chances": card.as_scored.chances is not None,
        "bands": bands,
        "by_score": by_score,
        "gain": gain,
        "auc": auc and round(auc.value, 3),
        "factors": tuple(map(tidy, card.factors)),
        "odds": odds_ratio(card.as_scored.counts, trained_rate) if trained_rate and has_odds else None,
    }


def _marks(view: BinaryView) -> tuple[Ints | None, bool]:
    """The lists whose totals may be stored, and whether with their amounts.

    They are a report's own, so that setting the two against each other tells nothing more.
    """
    try:
        shared = view.for_sharing().card
    except InputError:
        counts = view.counts
        is_tiny = min(counts.cases.row_count, counts.others.row_count) < disclosure.FEWEST_ROWS
        if is_tiny or any(rule.exposes() for rule in disclosure.weighted(counts)):
            return None, False
        return np.array(band_ends(counts, None, [view.position])), False
    assert isinstance(shared, SharedCard)
    return shared.marks, True


def _apart_in_time(
    card: Scorecard, history: ListHistory, money: Costs | Payoff | None, ends: Sequence[int], chosen: int = 0
) -> list[int] | None:
    """Keep the ends whose bands hide their rows both in the latest periods and, by difference, in the others."""
    rows, current = card.rows, history.track.current
    codes = history.timeline.periods_in(rows.columns)
    is_recent = rows.flags(codes >= current[0]) * rows.flags(codes <= current[-1])
    rules = [rule for side in BesideToday.of(card, money, is_recent).sides for rule in side]
    if any(rule.exposes() for rule in rules):
        return None
    return sorted(disclosure.separated([*[chosen] * (chosen in ends), *ends], rules))


def _summed(view: BinaryView, card: Scorecard) -> Summed:
    def of(name: str, is_case: bool) -> Any:
        sums, factor = column_sums(view.analysis, card, name, is_case), card.factors[not is_case]
        return sums.total / factor, sums.squares / factor**2

    table, money = view.predictions.table, view.analysis.settings.money
    named = [(amount_column(table, amount, "case_value")[0], is_case) for amount, is_case in summed_columns(money)]
    return {(name, "cases" if is_case else "others"): of(name, is_case) for name, is_case in named}


def _by_score(card: Scorecard, marks: Ints, stored: Scorecard, history: ListHistory | None) -> StoredBands:
    """Bands of the model's own scores, less any that is one of the lists by worth but for a row or two."""
    scored = card.as_scored
    edges = edges_at(scored.counts, band_ends(scored.counts))
    edges = _compatible(card, marks, edges) if edges else []
    if history:
        ends = _apart_in_time(scored, history, None, scored.counts.positions_of(np.array(edges)).tolist())
        edges = edges_at(scored.counts, ends or [])
    return bands_of(unscaled(stored.as_scored), edges)


def _compatible(card: Scorecard, marks: Ints, edges: Sequence[float]) -> list[float]:
    rows, sign = card.as_scored.rows, -1 if card.as_scored.lower_is_likelier else 1
    scores = rows.computed(lambda scores, _: scores, [], "score")
    codes = sum(rows.flags(scores * sign < rows.constant(edge * sign)) for edge in edges)
    cells = np.zeros((len(edges) + 1, 2, len(marks) - 1))  # rows by band of scores, class, and step of the list
    for band, counts in card.rows.counts_by(codes).items():
        ends = np.append(0, counts.positions_of(card.counts.scores[marks[1:] - 1]))
        cells[band] = np.diff([counts.cases.rows[ends], counts.others.rows[ends]])
    bands, classes, steps = np.nonzero(cells)
    wanted = {edge: (bands > band).astype(np.int64) for band, edge in enumerate(edges)}
    varies = [disclosure.weights_vary(group) for group in (card.counts.cases, card.counts.others)]
    subsets = [classes == place for place in (0, 1) if varies[place]]
    return disclosure.compatible([steps], wanted, subsets, cells[bands, classes, steps])
