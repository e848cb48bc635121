"""The confusion matrix, shaded, for the dashboard."""

from dataclasses import dataclass

import numpy as np

from ...stats.classes import Matrix
from ...text.numbers import count, percent
from .view import MulticlassView

AT_A_GLANCE, MOST_SHOWN = 10, 60
_MOST_BESIDE_THE_TEXT, _LETTERS_ACROSS = 12, 50


@dataclass(frozen=True)
class Cell:
    text: str
    shade: float  # from 0 to 1
    is_right: bool


@dataclass(frozen=True)
class ShadedMatrix:
    names: list[str]
    cells: list[list[Cell]]
    elsewhere: list[str]  # of each row, taken for a class that is not shown
    sizes: list[str]
    hidden: int  # classes past the limit

    @property
    def columns(self) -> int:
        return len(self.names) + bool(self.hidden)

    @property
    def is_crowded(self) -> bool:
        return len(self.names) > _MOST_BESIDE_THE_TEXT

    @property
    def is_upright(self) -> bool:
        """Whether the headings must be turned, as even wrapping leaves them too wide."""
        longest = max(len(word) for name in self.names for word in name.split() or [""])
        return self.is_crowded or longest > _LETTERS_ACROSS // self.columns


def _most_mixed_up(matrix: Matrix, most: int) -> list[int]:
    """Both classes of the commonest mix-ups, and then the largest classes."""
    confused = (code for actual, predicted, _ in matrix.mix_ups[: most**2] for code in (actual, predicted))
    return sorted(list(dict.fromkeys([*confused, *np.argsort(-matrix.sizes, kind="stable").tolist()]))[:most])


def shaded_matrix(view: MulticlassView, as_shares: bool, most: int = AT_A_GLANCE) -> ShadedMatrix:
    """Shade the confusion matrix. Mix-ups are set against the worst one, or they would all look pale."""
    matrix = view.card.matrix
    codes = _most_mixed_up(matrix, most)
    shares = matrix.cells / np.maximum(matrix.sizes, 1e-300)[:, None]
    figures = shares if as_shares else matrix.cells
    worst = float((figures * (1 - np.eye(len(figures)))).max()) or 1.0

    def spell(figure: float) -> str:
        return (percent(figure) if as_shares else count(figure)) if figure else ""

    def cell(actual: int, predicted: int) -> Cell:
        figure, is_right = float(figures[actual, predicted]), actual == predicted
        return Cell(spell(figure), float(shares[actual, predicted]) if is_right else figure / worst, is_right)

    return ShadedMatrix(
        [view.class_names[code] for code in codes],
        [[cell(actual, predicted) for predicted in codes] for actual in codes],
        [spell(float(np.delete(figures[code], codes).sum())) for code in codes],
        [count(matrix.sizes[code]) for code in codes],
        len(view.card.names) - len(codes),
    )
