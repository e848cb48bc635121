"""Means over periods whose errors share shocks and run on in time.

The variance is the equal-weighted cosine one of Lazarus, Lewis, Stock and Watson (2018). It rests on the slowest waves
in the periods' totals, and a mean divided by its root follows Student's law with as many degrees as there are waves.
"""

import numpy as np

from ..arrays import Floats


def cosine_terms(periods: int) -> int:
    """Two periods give one wave, which is Student's test on the two. A single period gives none."""
    return max(int(0.4 * periods ** (2 / 3) + 1e-9), 1) if periods > 1 else 0


def cosine_variance(parts: Floats) -> Floats:
    """The variance of a sum, from what each of two or more periods adds to it. They run along the last axis."""
    periods = parts.shape[-1]
    waves = np.arange(1, cosine_terms(periods) + 1)
    mirrored = np.fft.rfft(np.concatenate((parts, parts[..., ::-1]), axis=-1))[..., waves]
    return np.asarray((np.abs(mirrored) ** 2).mean(axis=-1) / 2)
