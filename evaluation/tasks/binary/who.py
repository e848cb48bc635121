"""Who is on the list and whom it misses, as one view may show them.

A report spells each share in steps that span several rows. Its cases missed stay at its own list: between two
neighbouring lists there may be one case, and the way in which a share moved would tell that case's groups.
"""

from dataclasses import astuple, dataclass, fields

import pandas as pd

from ...document.charts import Cell
from ...stats.disclosure import FEWEST_ROWS
from ...stats.traits import FEWEST_COMPARED, Side, Trait
from ...text.numbers import count
from .analysis.portrait import Portrait, describing_columns, portrait_of
from .view import BinaryView, once_per_view

_STEPS = (1, 5, 10)  # in 100


@dataclass(frozen=True)
class Likeness:
    """How one set of rows differs from the other."""

    side: Side
    view: BinaryView  # at the list that this is about
    traits: tuple[Trait, ...]
    has_enough: bool  # rows in both sets
    step: int = 1
    is_exact: bool = True  # whether none and all may be said

    def figure(self, share: float) -> Cell:
        """A share as a number out of 100."""
        points = round(round(share * 100 / self.step, 9)) * self.step
        if 0 < points < 100 or (self.is_exact and share in (0, 1)):
            return count.cell(points)
        return f"over {100 - self.step}" if points else f"under {self.step}"


def columns_of(view: BinaryView) -> tuple[str, ...]:
    def find() -> tuple[str, ...]:
        rule, sample = view.today_candidate, view.predictions.table.sample
        names = describing_columns(view.analysis, rule.column if rule else None)
        return tuple(name for name in names if sample.column(name).kind not in ("id", "empty"))

    return view.memo.get("describing columns", (view.options.get("today"), view.analysis.settings.today), find)


def portrait(view: BinaryView) -> Portrait:
    return portrait_of(view.exact.analysis, view.exact.card, columns_of(view))


def _likeness(view: BinaryView, side: Side) -> Likeness:
    is_shared = view.least_step > 1
    own = view.analysis.position(view.card) if is_shared else view.position
    # Where one outcome is scaled up, a step's few rows of it outweigh the others.
    if own != view.position and (side == "missed" or len(set(view.card.factors)) > 1):
        view = view.at(own)
    found, position = portrait(view), view.exact.position
    rows, traits = found.contrast(side, position).fewest_rows, found.traits(side, position)
    counted = view.counted_groups if is_shared and view.position == own else None
    if not is_shared or (counted is not None and all((each.column, each.group) in counted for each in traits)):
        return Likeness(side, view, traits, rows >= FEWEST_COMPARED)
    step = next((step for step in _STEPS if rows * step >= 100 * FEWEST_ROWS), None)
    return Likeness(side, view, traits if step else (), step is not None, step or 1, is_exact=False)


@once_per_view
def on_the_list(view: BinaryView) -> Likeness:
    return _likeness(view, "listed")


@once_per_view
def missed(view: BinaryView) -> Likeness:
    return _likeness(view, "missed")


def as_frame(view: BinaryView) -> pd.DataFrame:
    """For the API, in the file's own names."""
    both = [on_the_list(view), missed(view)] if columns_of(view) else []
    rows = [(each.side, *astuple(trait)) for each in both for trait in each.traits]
    return pd.DataFrame(rows, columns=["among", *(field.name for field in fields(Trait))])
