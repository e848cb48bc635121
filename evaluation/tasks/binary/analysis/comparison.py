"""Two yes/no models compared by AUC."""

from ....stats.comparison import Comparison
from ....stats.pairs import Pair
from ..scorecard import Scorecard

AucComparison = Comparison[Scorecard, Pair]


def compare_by_auc(first: Scorecard, second: Scorecard) -> AucComparison | None:
    """Compare two yes/no models on the rows that both have scored, if those can be paired."""
    if (shared := first.rows.shared_with(second.rows)) is None:
        return None
    one, two = shared
    if one is not first.rows:
        first, second = Scorecard(first.model, one), Scorecard(second.model, two)
    return Comparison(first, second, one.pair_with(two))
