"""Whether a column of amounts was filled in after the outcome, as a bill is zero for all who did not buy."""

from typing import Literal

import numpy as np

from .counts import Counts
from .ranges import wilson
from .roc import auc

Leak = Literal["certain", "likely"]

_NEARLY_ALL = 0.9
_ODDS_THAT_TELL = 4
_AUC_THAT_TELLS = 0.8


def leak_in(by_amount: Counts) -> Leak | None:
    """Look for a filler that one outcome has far more often, or for amounts that predict too well by themselves."""
    area, classes = auc(by_amount), (by_amount.cases, by_amount.others)
    if area is None:
        return None
    shares = np.array([group.steps / group.total for group in classes])
    found: Leak | None = "likely" if max(area.value, 1 - area.value) >= _AUC_THAT_TELLS else None
    for level in np.flatnonzero((by_amount.scores <= 0) & (shares.max(axis=0) >= 0.01) | (shares.max(axis=0) >= 0.8)):
        rarer, commoner = sorted(map(wilson, np.minimum(shares[:, level], 1), by_amount.effective_units))
        if commoner.low * (1 - rarer.high) > _ODDS_THAT_TELL * rarer.high * (1 - commoner.low):
            if shares[:, level].max() >= _NEARLY_ALL and by_amount.scores[level] <= 0:
                return "certain"
            found = "likely"
    return found
