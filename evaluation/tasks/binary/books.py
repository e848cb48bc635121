"""The same counts as a lender reads them: who is approved, by today's rule and at each cut-off."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...stats import round_bands
from ...stats.confusion import Confusion
from ...stats.round_bands import RoundBand
from ...stats.value import Payoff
from .analysis.margins import Margins, margins_in
from .analysis.shared import SharedAnalysis, SharedCard
from .analysis.shared_sums import BesideToday
from .analysis.swap import Swap, swap_at
from .view import BinaryView, once_per_view

_NEARLY_THE_SAME = 0.02  # of all rows, between two approval rates


@dataclass(frozen=True)
class LoanBook:
    """Those off a list. Some of them may be among the `unseen`, who have no outcomes."""

    cells: Confusion
    unseen: float = 0.0
    let_in: float = 0.0

    @property
    def approved(self) -> float:
        return self.cells.unlisted + self.let_in

    @property
    def approval_rate(self) -> float:
        return self.approved / (self.cells.total + self.unseen)

    @property
    def bad_rates(self) -> tuple[float, float]:
        """If none of the unseen would go bad, and if all would. Only for a book with somebody in it."""
        return self.cells.missed / self.approved, (self.cells.missed + self.let_in) / self.approved


def book(view: BinaryView) -> LoanBook:
    unseen = view.unseen
    return LoanBook(view.cells, unseen.counts.total, unseen.let_in(view.threshold)) if unseen else LoanBook(view.cells)


def todays_book(view: BinaryView) -> LoanBook | None:
    """With no rule given, those with no outcome are taken for the ones turned away."""
    unseen = view.unseen.counts.total if view.unseen else 0.0
    if view.rule:
        return LoanBook(view.rule.cells, unseen)
    return LoanBook(view.counts.confusion(0), unseen) if unseen and not view.exact.rule else None


def margins(view: BinaryView) -> Margins | None:
    return margins_in(view.predictions.table, view.analysis.settings.money)


def shows_profit(view: BinaryView) -> bool:
    """Whether the money is that of the whole book, and not only what declining saves."""
    money = view.analysis.settings.money
    return view.words.turns_away and isinstance(money, Payoff) and bool(money.tn and money.fn)


@dataclass(frozen=True)
class Swapped:
    swap: Swap
    book: LoanBook


def _unseen_listed(view: BinaryView) -> Floats | float:
    """How many of the unseen each list would hold."""
    unseen = view.unseen
    if unseen is None or not unseen.is_ranked:
        return 0.0
    return np.append(0.0, unseen.counts.listed[unseen.counts.positions_of(view.counts.scores)])


def loosest_within(view: BinaryView, bad_rate: float) -> int | None:
    """The shortest list that leaves this bad rate or less, even if all of the unseen go bad."""
    counts = view.counts
    let_in = (view.unseen.counts.total if view.unseen else 0.0) - _unseen_listed(view)
    approved, bad = counts.total - counts.listed + let_in, counts.cases.total - counts.cases.weight + let_in
    within = np.flatnonzero((bad <= bad_rate * approved * (1 + 1e-12))[:-1])
    return int(within[0]) if len(within) else None


def _as_many_as_today(view: BinaryView) -> tuple[int, float]:
    """The list nearest in length to today's, counting the unseen, and by what share of all rows it is out."""
    today, counts = todays_book(view), view.counts
    assert today is not None
    lengths, wanted = counts.listed + _unseen_listed(view), today.cells.listed + today.unseen
    position = int(np.abs(lengths - wanted).argmin())
    return position, abs(float(lengths[position]) - wanted) / (counts.total + today.unseen)


def _swapped(view: BinaryView) -> Swapped:
    exact = view.exact
    swap = swap_at(exact.analysis, exact.card, exact.cells.listed)
    assert swap is not None
    return Swapped(Swap(exact.cells, swap.today, swap.both), book(exact))


def _same_rate(view: BinaryView) -> int | None:
    """Today's cut-off is that list already."""
    if view.rule is None or view.rule.card.has_scores or not view.card.has_scores:
        return None
    position, gap = view.memo.get(
        ("same rate", view.card.name, view.least_step),
        (view.card, view.rule, view.unseen),
        lambda: _as_many_as_today(view),
    )
    return position if gap <= _NEARLY_THE_SAME else None


def swap_places(view: BinaryView) -> list[int | None]:
    """In a report, the chosen list and the one as long as today's, each unless its swap set would give rows away."""
    shared, rule = view.analysis, view.exact.rule
    assert isinstance(shared, SharedAnalysis)
    if rule is None or view.rule is None:
        return [None, None]

    def choose() -> list[int | None]:
        own, same, picked = shared.position(shared.own), _same_rate(view), rule.picked
        if picked is None:
            return [own, None]
        card = shared.own.exact  # a swap set gives counts, and no amounts
        today = view.memo.get(("swapped rows", card.name), rule, lambda: BesideToday.of(card, None, picked))
        options = [own, same], [own, None], [None, same], [None, None]
        safe = (each for each in options if today.can_be_cut(shared.own.marks, [at for at in each if at is not None]))
        return list(next(safe, options[-1]))

    return view.memo.get("swap places", shared, choose)


@once_per_view
def swaps(view: BinaryView) -> tuple[Swapped | None, Swapped | None]:
    """The swap sets at the cut-off, and at today's approval rate. In a report, neither follows the slider."""
    rule = view.rule
    if rule is None:
        return None, None
    if view.exact is not view:
        own, same = (None if place is None else _swapped(view.at(place)) for place in swap_places(view))
        return own, same
    if view.unseen or rule.card.has_scores or not view.card.has_scores:
        place = _same_rate(view)
        return _swapped(view), None if place is None else _swapped(view.at(place))
    as_long = swap_at(view.analysis, view.card, rule.cells.listed)
    return _swapped(view), Swapped(as_long, LoanBook(as_long.model)) if as_long else None


def bands(view: BinaryView) -> list[RoundBand]:
    """In a report, bands are joined wherever the edge between two is not one of its lists."""
    if not view.card.has_scores:
        return []
    counts = view.exact.counts
    edges = view.memo.get(("band edges", view.card.name), counts, lambda: round_bands.inner_edges(counts))
    if isinstance(view.card, SharedCard):
        edges = edges[np.isin(round_bands.positions_at(counts, edges), view.card.marks)]
    return round_bands.round_bands(counts, edges)


def lists_to_keep(view: BinaryView) -> list[int]:
    """The lists that a lender's report needs, besides the usual ones."""
    if not view.words.turns_away or not view.card.has_scores:
        return []
    edges = round_bands.positions_at(view.counts, round_bands.inner_edges(view.counts))
    return [*filter(None, [_same_rate(view)]), *edges.tolist()]
