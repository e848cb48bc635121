"""Pieces of sentences that the reader's messages share."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Ints


def quoted(value: str) -> str:
    return f'"{value}"' if len(value) <= 60 else f'"{value[:57]}…"'


def listed(values: Sequence[str], most: int = 12) -> str:
    return _joined([quoted(value) for value in values[:most]], len(values) - most)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def numbered(noun: str, numbers: Ints | Sequence[int], most: int = 8) -> str:
    """List numbers in runs, such as "lines 1 to 3, 7 and 9"."""
    ordered = np.unique(numbers)
    breaks = np.flatnonzero(np.diff(ordered) > 1)[:most] + 1
    runs = np.split(ordered, breaks)[:most]
    parts: list[str] = []
    for run in runs:
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else [str(number) for number in run]
    return f"{noun}{'' if len(ordered) == 1 else 's'} {_joined(parts, len(ordered) - sum(map(len, runs)))}"


def _joined(parts: list[str], more: int) -> str:
    if more > 0:
        parts = [*parts, f"{more:,} more"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
