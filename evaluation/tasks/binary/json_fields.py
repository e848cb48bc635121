"""A yes/no model's own fields in the JSON."""

import math
from dataclasses import asdict
from typing import Any

from ...stats.confusion import Confusion
from ..base import faults
from . import books
from .gaps import tables as gaps
from .view import BinaryView
from .wording import trust


def confusion(cells: Confusion) -> dict[str, float]:
    counts = (int(cell) if cell.is_integer() else cell for cell in cells.cells)
    return dict(zip(("tp", "fp", "fn", "tn"), counts, strict=True))


def threshold(view: BinaryView) -> float | None:
    """The score that the user gave, or else the last score on the list."""
    if not view.card.has_scores:
        return None
    return view.counts.threshold(view.position) if view.typed_threshold is None else view.typed_threshold


def value(view: BinaryView) -> dict[str, Any] | None:
    if view.worth is None:
        return None
    curve, cross_fit = view.worth.curve, view.worth.cross_fit
    return {
        "best_threshold": view.counts.threshold(curve.best),
        "best_rows": float(view.counts.listed_at(curve.best)),
        "best_in_file": curve.value(curve.best),
        "estimate": curve.nobody + cross_fit.estimate,
        "interval": [curve.nobody + edge for edge in cross_fit.range],
        "at_cut_off": curve.value(view.position),
        "nobody": curve.nobody,
        "everybody": curve.everybody,
        "verdict": cross_fit.verdict,
        "ranked_by": "worth" if view.is_by_worth else "score",
        "by_worth": _by_worth(view, curve.nobody),
    }


def _by_worth(view: BinaryView, nobody: float) -> dict[str, Any] | None:
    if (found := view.worth_addition) is None:
        return None
    return {
        "estimate": nobody + found.by_worth,
        "by_score": nobody + found.by_score,
        "addition": found.contest.gain,
        "interval": found.contest.interval and list(found.contest.interval),
        "verdict": found.contest.verdict,
    }


def segments(view: BinaryView) -> list[dict[str, Any]]:
    return [
        {
            "column": segment.column,
            "group": segment.group,
            "status": segment.status,
            "confusion": confusion(trust.group_cells(view, segment)),
            "auc": segment.value,
            "auc_elsewhere": segment.elsewhere,
            "adjusted_p_value": segment.adjusted_p,
            **faults.fields(view, segment),
            **segment.figures,
        }
        for segment in view.groups
    ]


def _calibration(view: BinaryView) -> dict[str, Any] | None:
    result = view.card.calibration
    if result is None:
        return None
    bands = [{"rows": band.rows, "said": band.said, "happened": band.happened} for band in result.bands]
    return {"status": result.status, "bands": bands}


def _swap(swapped: books.Swapped | None) -> dict[str, Any] | None:
    if swapped is None:
        return None
    return {"model_only": swapped.swap.model_only._asdict(), "today_only": swapped.swap.today_only._asdict()}


def _today(view: BinaryView) -> dict[str, Any] | None:
    if view.rule is None:
        return None
    own, same = map(_swap, books.swaps(view))
    return {"confusion": confusion(view.rule.cells), "swap": own, "swap_at_same_rate": same}


def _unseen(view: BinaryView) -> dict[str, Any] | None:
    if view.unseen is None:
        return None
    book, worth = books.book(view), view.unseen.worth(view.threshold)
    return {
        "rows": book.unseen,
        "unlisted": book.let_in,
        "unlisted_rate": list(book.bad_rates) if book.approved else None,
        "worth": list(worth) if view.worth and math.isfinite(worth.low) else None,
    }


def model_data(view: BinaryView) -> dict[str, Any]:
    card = view.card
    return {
        "threshold": threshold(view),
        "confusion": confusion(view.cells),
        "deciles": list(map(asdict, card.deciles)) or None,
        "buckets": list(map(asdict, card.buckets)) or None,
        "bands": list(map(asdict, books.bands(view))) or None,
        "value": value(view),
        "segments": segments(view),
        **faults.column_fields(view),
        "gaps": gaps.data(view),
        "calibration": _calibration(view),
        "training_auc": card.training_auc and card.training_auc.value,
        "error_bound": card.error_bound,
        "today": _today(view),
        "unseen": _unseen(view),
    }
