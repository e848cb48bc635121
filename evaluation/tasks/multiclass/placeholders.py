"""The figures that an edited headline can quote about several classes."""

from ...document.headlines import Placeholder, Placeholders
from ...text.numbers import count, percent
from ..loss.placeholders import COSTS, COSTS_QUOTED
from . import wording
from .view import Classes

PLACEHOLDERS: Placeholders[Classes] = Placeholders(
    {
        "share right": Placeholder(
            "The share that the model gets right", lambda at: percent(at.card.matrix.right / at.card.matrix.total)
        ),
        "share decided": Placeholder(
            "The share that the model decides alone",
            lambda at: percent(at.cells.listed / at.cells.total) if at.cells else None,
        ),
        "right when alone": Placeholder(
            "Of those, the share that it gets right",
            lambda at: percent(at.cells.found / at.cells.listed) if at.cells and at.cells.listed else None,
        ),
        "right in best class": Placeholder(
            "The share right in its best class", lambda at: percent(wording.ranked_classes(at)[0][1])
        ),
        "right in worst class": Placeholder(
            "The share right in its worst class", lambda at: percent(wording.ranked_classes(at)[-1][1])
        ),
        "mix-ups": Placeholder(
            "How often its commonest mistake happens",
            lambda at: count(at.card.matrix.mix_ups[0][2]) if at.card.matrix.mix_ups else None,
        ),
        **COSTS,
    },
    quoted={
        "recommendation": [("share right",)],
        "confidence": [("share decided", "right when alone"), ("right when alone",)],
        "classes": [("right in best class", "right in worst class"), ("right in worst class",)],
        "mix-ups": [("mix-ups",)],
        **COSTS_QUOTED,
    },
)
