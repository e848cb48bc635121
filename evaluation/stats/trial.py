"""How large a trial would confirm a gain, with 80% power at the 5% level."""

import math

from .ranges import Z_FOR_POWER


def rows_per_group(rate: float, other_rate: float, needed_gap: float = 0.0) -> int | None:
    """Rows in each of two groups to show that their rates differ by more than `needed_gap`."""
    surplus = abs(rate - other_rate) - needed_gap
    if surplus <= 0:
        return None
    variance = rate * (1 - rate) + other_rate * (1 - other_rate)
    # The formula is a normal approximation, which needs about ten cases to be expected.
    return math.ceil(max(Z_FOR_POWER**2 * variance / surplus**2, 10 / max(rate, other_rate)))


def smallest_control(rate: float, other_rate: float, needed_gap: float, rows: float) -> int:
    """The fewest of `rows` to leave alone for the same power, given that two halves would be enough."""
    allowed = ((abs(rate - other_rate) - needed_gap) / Z_FOR_POWER) ** 2
    # Either rate may be the control group's, so it is given the one that varies more.
    treated, control = sorted(each * (1 - each) for each in (rate, other_rate))
    middle = allowed * rows + control - treated
    size = (middle - math.sqrt(max(middle**2 - 4 * allowed * control * rows, 0))) / (2 * allowed)
    return math.ceil(max(size, 10 / max(rate, other_rate)))
