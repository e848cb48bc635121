"""From the rows in the file to the population that the model will really meet."""

from dataclasses import dataclass

from ..errors import InputError
from .counts import Counts

MOST_ROWS = 1e12


@dataclass(frozen=True)
class Population:
    base_rate: float | None = None  # the real share of cases, when the file was balanced or sampled
    trained_rate: float | None = None  # the share of cases in the rows the model was trained on
    volume: float | None = None  # rows in one period

    def __post_init__(self) -> None:
        for setting, rate in (("base_rate", self.base_rate), ("trained_rate", self.trained_rate)):
            if rate is not None and not 1 / MOST_ROWS <= rate <= 1 - 1 / MOST_ROWS:
                cause = f"The {setting.replace('_', ' ')} is {rate * 100:g}%."
                raise InputError(cause, "Give a share above 0% and below 100%, such as 0.02 or 2%.", setting=setting)
        if self.volume is not None and not 1 <= self.volume <= MOST_ROWS:
            fix = f"Give a number of rows from 1 to {MOST_ROWS:,.0f}."
            raise InputError(f"The volume is {self.volume:g}.", fix, setting="volume")

    def factors(self, counts: Counts) -> tuple[float, float]:
        """What one case and one other row of the file stand for."""
        size = (self.volume or (counts.row_count if weights_are_shares(counts) else counts.total)) / counts.total
        if self.base_rate is None:
            return size, size
        if not counts.has_both_classes:
            cause = "A file with only one outcome cannot be reweighted to another base rate."
            raise InputError(cause, "Leave the base rate out, or use a file with both outcomes.", setting="base_rate")
        return size * self.base_rate / counts.base_rate, size * (1 - self.base_rate) / (1 - counts.base_rate)


def weights_are_shares(counts: Counts) -> bool:
    """Whether the weights add up to 1, or to far less than the rows, and so would count fractions of a customer."""
    # Repeats of one case share its weight.
    units = min(counts.row_count, int(max(counts.effective_units))) if counts.clusters else counts.row_count
    return counts.total < units and counts.total <= max(1.000001, units / 10)
