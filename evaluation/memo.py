"""Remembers results for one visitor's file."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """The latest result in each slot, kept while what it was made from stays the same.

    It belongs to one visitor's file, so nothing is shared and nothing is keyed on a hash of the data.
    """

    def __init__(self) -> None:
        self._slots: dict[Hashable, tuple[object, Any]] = {}

    def get(self, slot: Hashable, made_from: object, make: Callable[[], T]) -> T:
        # Read once: another tab of the same visitor may refill the slot meanwhile.
        kept = self._slots.get(slot)
        if kept is None or kept[0] != made_from:
            kept = self._slots[slot] = made_from, make()
        result: T = kept[1]
        return result
