"""Shares work among the cores. Only for NumPy and Arrow, which let other threads run meanwhile."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

T = TypeVar("T")
R = TypeVar("R")

LONG = 200_000  # on shorter arrays, starting threads takes longer than the work
_MOST_THREADS = 4  # each holds its own working copies


def side_by_side(work: Callable[[T], R], items: Sequence[T], *, at_once: bool = True) -> list[R]:
    if len(items) < 2 or not at_once:
        return list(map(work, items))
    with ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS)) as pool:
        return list(pool.map(work, items))


def both(first: Callable[[], T], second: Callable[[], R], *, at_once: bool = True) -> tuple[T, R]:
    if not at_once:
        return first(), second()
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(second)
        return first(), other.result()
