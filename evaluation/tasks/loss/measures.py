"""The glossary's ideas that fit any task judged by a loss."""

from typing import Any

from ...document.measures import Idea
from ..base.wording import weak_spots
from .view import LossView


def _first_range(view: LossView[Any]) -> str:
    ranged = (f"{measure.name}: {measure.in_file(view)}" for measure in view.measures if measure.range(view))
    return next(ranged, "No figure here has a range.")


IDEAS = (
    Idea(
        name="Plausible range",
        also="95% confidence interval",
        meaning="How far a figure could be from the truth, just because the file holds a limited number of {rows}.",
        example="A poll of 1,000 voters that says 40% means somewhere from 37% to 43%.",
        formula="Student's range for a mean, Wilson's for a share, and Fieller's for a ratio of two means",
        misleads="It covers the luck of the draw only, and not a changing world or a biased file.",
        meeting="Yes",
        in_file=_first_range,
    ),
    Idea(
        name="Weak group",
        also="segment, Holm's correction",
        meaning="A group of {rows} in which the model has a fault that it does not have in the rest.",
        example="A map that is good in town and poor in the hills.",
        formula="a lean, or a loss that the group's difficulty does not explain, beyond luck after Holm",
        misleads="More mistakes alone are no fault. “No weakness seen” is not proof of fairness.",
        meeting="Yes",
        in_file=weak_spots,
    ),
)
