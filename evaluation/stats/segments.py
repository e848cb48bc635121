"""The statistic for a yes/no model's groups: the AUC within one, against that within the others."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .counts import Counts
from .groups import GroupGap
from .ranges import two_sided_p
from .roc import Auc, auc, variance_by_luck

FEWEST_IN_GROUP = 20  # of each class
GAP_THAT_MATTERS = 0.05  # of AUC


class _Evidence(NamedTuple):
    auc: float
    variance: float
    variance_by_luck: float
    pairs: float  # the harmonic size of the two classes, which is what an AUC's precision grows with
    fewest: float


def _evidence(counts: Counts, area: Auc | None) -> _Evidence | None:
    if area is None or area.variance is None:
        return None
    cases, others = counts.cases.effective_rows, counts.others.effective_rows
    pairs = cases * others / (cases + others)
    return _Evidence(area.value, area.variance, variance_by_luck(counts), pairs, counts.rarer_rows)


def auc_gaps(groups: Sequence[Counts]) -> Iterator[GroupGap]:
    """Test each group's AUC against the mean AUC within the other groups.

    Pooling the rest would also credit it with the differences between groups, and make every group look weak.
    """
    areas = list(map(auc, groups))
    evidence = list(map(_evidence, groups, areas))
    for area, own in zip(areas, evidence, strict=True):
        rest = [each for each in evidence if each and each is not own]
        if own is None or min(own.fewest, sum(each.fewest for each in rest)) < FEWEST_IN_GROUP:
            yield GroupGap(area.value if area else None)
            continue
        pairs = sum(each.pairs for each in rest)
        elsewhere = sum(each.auc * each.pairs for each in rest) / pairs
        variance = own.variance + sum(each.variance * each.pairs**2 for each in rest) / pairs**2
        variance = variance or own.variance_by_luck or 1 / (12 * own.pairs)
        p_value = two_sided_p((own.auc - elsewhere) / math.sqrt(variance))
        yield GroupGap(own.auc, elsewhere, p_value, elsewhere - own.auc >= GAP_THAT_MATTERS)
