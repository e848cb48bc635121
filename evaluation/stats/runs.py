"""Runs of equal values in sorted arrays: ties, and the rows of one query."""

import numpy as np

from ..arrays import Floats, Ints


def run_edges(*keys: Floats | Ints) -> Ints:
    """Where each run starts in which every key stays the same, and then where the last one ends."""
    is_edge = np.ones(len(keys[0]) + 1, np.bool_)
    is_edge[1:-1] = np.logical_or.reduce([key[1:] != key[:-1] for key in keys])
    return np.flatnonzero(is_edge)
