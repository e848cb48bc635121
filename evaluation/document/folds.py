"""Every measure in each fold of cross-validation, with its mean and its spread."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..text.numbers import count
from .charts import Cell, ReportTable
from .measures import Measure

NO_RANGE = (
    "The spread is the standard deviation from fold to fold. It is not a range for the true figure, and no standard "
    "error follows from it, since the folds' models share training rows. The advice rests on all the rows together."
)


class Fold(NamedTuple):
    name: str
    rows: int
    view: Any  # of its rows alone. None if nothing can be measured on them.


class FoldSpread(NamedTuple):
    """Over the folds in which a measure is defined. Each counts the same, whatever its size."""

    mean: float | None
    sd: float | None
    min: float | None
    max: float | None
    folds: int

    @classmethod
    def of(cls, figures: Sequence[float | None]) -> "FoldSpread":
        known = np.array([each for each in figures if each is not None], np.float64)
        if not len(known):
            return cls(None, None, None, None, 0)
        sd = None if len(known) < 2 else float(known.std(ddof=1)) if np.ptp(known) else 0.0
        return cls(float(known.mean()), sd, float(known.min()), float(known.max()), len(known))


@dataclass(frozen=True, eq=False)
class Folds:
    columns: Sequence[str]
    each: Sequence[Fold]
    measures: Sequence[Measure[Any]]

    @cached_property
    def figures(self) -> dict[str, list[float | None]]:
        return {
            measure.key: [None if fold.view is None else measure.compute(fold.view) for fold in self.each]
            for measure in self.measures
        }

    @cached_property
    def spreads(self) -> dict[str, FoldSpread]:
        return {key: FoldSpread.of(figures) for key, figures in self.figures.items()}

    @property
    def title(self) -> str:
        return f"Across the {count(len(self.each))} folds of cross-validation"

    def table(self) -> ReportTable:
        """A measure that some folds lack says over how many it is taken."""

        def row(measure: Measure[Any], spread: FoldSpread) -> list[Cell]:
            among = "" if spread.folds == len(self.each) else f" ({count(spread.folds)} of the folds)"
            return [measure.name + among, *map(measure.spell.cell, spread[:4])]

        rows = [row(each, self.spreads[each.key]) for each in self.measures if self.spreads[each.key].folds]
        return ReportTable(["Measure", "Mean", "Spread", "Lowest", "Highest"], rows, stress=1)

    def data(self) -> dict[str, Any]:
        return {
            "columns": list(self.columns),
            "metrics": {key: spread._asdict() for key, spread in self.spreads.items()},
            "each": [
                {"fold": fold.name, "rows": fold.rows, "metrics": {key: of[at] for key, of in self.figures.items()}}
                for at, fold in enumerate(self.each)
            ],
        }
