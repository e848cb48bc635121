"""The figures that an edited headline can quote about predicted numbers."""

from ...document.headlines import Placeholder, Placeholders
from ...text.numbers import percent
from ..loss.placeholders import COSTS, COSTS_QUOTED
from . import wording
from .view import RegressionView


def _highest_tenth(meaning: str, field: str) -> Placeholder[RegressionView]:
    def value(view: RegressionView) -> str | None:
        return view.in_units(getattr(view.tenths[-1], field), 3) if view.has_tenths else None

    return Placeholder(meaning, value)


PLACEHOLDERS: Placeholders[RegressionView] = Placeholders(
    {
        "typical miss": Placeholder("The median size of a miss", lambda view: view.in_units(view.typical())),
        "typical miss without": Placeholder(
            "The same without the model", lambda view: view.in_units(view.typical(view.without))
        ),
        "tolerance": Placeholder("The miss that counts as close enough", wording.tolerance),
        "share close": Placeholder("The share that are that close", lambda view: percent(view.within())),
        "share close by guessing": Placeholder(
            "The same without the model", lambda view: percent(view.within(view.without))
        ),
        "top tenth predicted": _highest_tenth("The average of the highest tenth of predictions", "predicted"),
        "top tenth real": _highest_tenth("What those really averaged", "actual"),
        **COSTS,
    },
    quoted={
        "recommendation": [("typical miss",), ("typical miss", "typical miss without"), ("saving", "rows")],
        "tolerance": [
            ("tolerance", "share close", "share close by guessing"),
            ("share close", "share close by guessing"),
        ],
        "tenths": [("top tenth predicted", "top tenth real")],
        **COSTS_QUOTED,
    },
)
