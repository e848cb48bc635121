"""The scale under a slider. Its stops are unevenly spaced, so without one, 18% can stand past halfway."""

import math
from collections.abc import Sequence

import numpy as np

_LEAST_GAP = 0.085  # of the track, between two ticks
_MULTIPLES = (1, 5, 2, 3, 4, 8, 6, 7, 1.5)  # of a power of ten, roundest first
_DECADES = 8


def ticks(readings: Sequence[float]) -> list[tuple[float, float]]:
    """Place round values along a slider whose stops have these rising readings, as (share of the track, value)."""
    values, along = np.asarray(readings, np.float64), np.linspace(0, 1, len(readings))
    if len(values) < 3 or values[-1] <= 0:
        return []
    top = math.floor(math.log10(values[-1]))
    placed: dict[float, float] = {}
    for multiple in _MULTIPLES:
        for power in range(top, top - _DECADES, -1):
            value = float(f"{multiple}e{power}")
            if values[0] < value < values[-1]:
                # The thumb rests only on stops, so a tick between two that are far apart could never be reached.
                nearest = int(np.abs(values - value).argmin())
                place = float(along[nearest])
                is_clear = all(abs(place - other) >= _LEAST_GAP for other in (0, 1, *placed))
                if is_clear and math.isclose(values[nearest], value, rel_tol=0.04):
                    placed[place] = value
    return sorted((round(place, 4), value) for place, value in placed.items())
