"""Work on long arrays a block at a time, so that what is in between stays in the processor's cache."""

import math
from collections.abc import Callable

from ..arrays import Floats

BLOCK = 8192


def blocks(stop: int, start: int = 0) -> list[slice]:
    return [slice(first, min(first + BLOCK, stop)) for first in range(start, stop, BLOCK)]


def summed(term: Callable[[slice], float | Floats], stop: int, start: int = 0) -> float:
    return math.fsum(term(block) for block in blocks(stop, start))


def after(block: slice) -> slice:
    """In a running total, the entries that include each of the block's own amounts."""
    return slice(block.start + 1, block.stop + 1)


def steps(running: Floats, block: slice) -> Floats:
    """The block's own amounts in a running total."""
    return running[after(block)] - running[block]
