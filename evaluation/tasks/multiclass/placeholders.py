"""The figures that an edited headline can quote about several classes."""

from ...document.headlines import Placeholder, Placeholders
from ...text.numbers import count, percent
from ..loss.placeholders import COSTS, COSTS_QUOTED
from . import wording
from .view import MulticlassView

PLACEHOLDERS: Placeholders[MulticlassView] = Placeholders(
    {
        "share right": Placeholder(
            "The share that the model gets right", lambda view: percent(view.card.matrix.right / view.card.matrix.total)
        ),
        "share right without": Placeholder("The same without the model", lambda view: wording.set_against(view)[1]),
        "share decided": Placeholder(
            "The share that the model decides alone",
            lambda view: percent(view.cells.listed / view.cells.total) if view.cells else None,
        ),
        "right when alone": Placeholder(
            "Of those, the share that it gets right",
            lambda view: percent(view.cells.found / view.cells.listed) if view.cells and view.cells.listed else None,
        ),
        "right in best class": Placeholder(
            "The share right in its best class", lambda view: percent(wording.ranked_classes(view)[0][1])
        ),
        "right in worst class": Placeholder(
            "The share right in its worst class", lambda view: percent(wording.ranked_classes(view)[-1][1])
        ),
        "mix-ups": Placeholder(
            "How often its commonest mistake happens",
            lambda view: count(view.card.matrix.mix_ups[0][2]) if view.card.matrix.mix_ups else None,
        ),
        **COSTS,
    },
    quoted={
        "recommendation": [("share right",), ("share right", "share right without"), ("saving", "rows")],
        "confidence": [("share decided", "right when alone"), ("right when alone",)],
        "classes": [("right in best class", "right in worst class"), ("right in worst class",)],
        "mix-ups": [("mix-ups",)],
        **COSTS_QUOTED,
    },
)
