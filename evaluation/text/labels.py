"""Shortens a name for a place that can neither grow nor wrap. Only what draws calls this: tables of data never do."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

_CUT = "…"
_LONGEST_LABEL = 600


def short_name(name: str, room: int | Callable[[str], bool], among: Iterable[str] = ()) -> str:
    """The name itself if it fits, or else the most of it that fits and could not be any other name `among`.

    `room` is a number of characters, or says whether a label fits.
    """
    fits = room if callable(room) else lambda label: len(label) <= room
    if fits(name):
        return name
    names = list(dict.fromkeys(among))
    others = [other for other in names if other != name]
    shared = max((_shared_start(name, other) for other in others), default=0)
    for pieces in _cuts(name, shared):
        label = _CUT.join(pieces)
        if fits(label) and not any(_could_be(pieces, other) for other in others):
            return label
    # No piece that fits sets it apart, so its place among the names does.
    number = f"#{[*names, name].index(name) + 1}" if others else ""
    return next(filter(fits, (_CUT.join(pieces) + number for pieces in _cuts(name, 0))), number or _CUT)


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _cuts(name: str, shared: int) -> Iterator[tuple[str, ...]]:
    """Longest first: the two ends, and then the start with the part at which it differs from its nearest neighbour."""
    kept = min(len(name) - 1, _LONGEST_LABEL)
    while kept > 0:
        yield name[: kept - kept // 3], name[len(name) - kept // 3 :]
        head = kept // 3
        start = max(shared - (kept - head) // 3, name.rfind(" ", 0, shared) + 1)
        if start > head:
            end = start + kept - head
            yield (name[:head], name[start:end], "") if end < len(name) else (name[:head], name[head - kept :])
        kept = kept * 19 // 20


def _could_be(pieces: tuple[str, ...], name: str) -> bool:
    head, *middle, tail = pieces
    between = name[len(head) : len(name) - len(tail)]
    return name.startswith(head) and name.endswith(tail) and all(piece in between for piece in middle)
