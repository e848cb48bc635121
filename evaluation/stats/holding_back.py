"""A random part of a list, which is the same whatever the order of the rows."""

import hashlib
from collections.abc import Sequence

import numpy as np

from ..arrays import Bools, Floats


def draw_held_back(names: Sequence[str], rows: Floats, share: float, key: str) -> Bools:
    """Draw as near to a share of the `rows` as whole units allow. Entries with the same name are one unit.

    A unit's place in the draw comes from its name and the `key` alone, so a longer list changes few units' groups.
    """
    salt = hashlib.blake2b(key.encode(), digest_size=16).digest()
    digests = b"".join(hashlib.blake2b(name.encode(), digest_size=8, salt=salt).digest() for name in names)
    _, places = np.unique(np.frombuffer(digests, ">u8"), return_inverse=True)
    so_far = np.append(0, np.bincount(places, rows).cumsum())
    # Each group keeps a unit, if there are two.
    possible = so_far[1:-1] if share and len(so_far) > 2 else so_far[:1]
    taken = possible[np.abs(possible - share * so_far[-1]).argmin()]
    return np.asarray(so_far[places + 1] <= taken)
