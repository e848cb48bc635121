"""Lists, arrays and Series as rows that belong together. A wrong pairing would look like a useless model."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..errors import InputError
from ..options.checking import wrong_type
from ..tables.phrases import counted, quoted

_BY_POSITION = "To pair them by position, give .to_numpy() of each."


class Labelled(NamedTuple):
    rows: Any  # a Series, or a DataFrame of several columns
    has_index: bool  # otherwise its rows have only their order


def as_rows(values: Any, name: str, keeps_frame: bool = False) -> Labelled:
    has_index = isinstance(values, pd.Series | pd.DataFrame)
    rows: Any = values if has_index else _without_labels(values, name)
    if not len(rows):
        raise InputError(f"{quoted(name)} is empty.", "Give one entry for each row.", setting=name)
    if rows.ndim == 1 and rows.dtype == object and isinstance(rows.iloc[0], list | tuple | np.ndarray):
        rows = _of_lists(rows, name)
    return Labelled(rows.iloc[:, 0] if rows.shape[1:] == (1,) and not keeps_frame else rows, has_index)


def _without_labels(values: Any, name: str) -> pd.Series | pd.DataFrame:
    if isinstance(values, pd.Index | pd.api.extensions.ExtensionArray):
        return pd.Series(values)
    if isinstance(values, np.ma.MaskedArray) and values.ndim in (1, 2):
        return pd.DataFrame(values)  # which leaves what is masked blank
    if hasattr(values, "__array__"):  # NumPy's, or a tensor or a column of another library
        with suppress(TypeError, ValueError, RuntimeError):
            if (array := np.asarray(values)).ndim in (1, 2):
                array = array.astype(np.float32) if array.dtype == np.float16 else array
                return pd.Series(array) if array.ndim == 1 else pd.DataFrame(array)
    elif isinstance(values, Sequence | Iterator) and not isinstance(values, str | bytes):
        return pd.Series(list(values))
    raise wrong_type(values, name, "a list, an array or a Series, with one entry for each row")


def _of_lists(rows: pd.Series, name: str) -> pd.DataFrame:
    with suppress(ValueError):
        if (array := np.array(rows.tolist())).ndim == 2:
            return pd.DataFrame(array, rows.index)
    cause = f"The entries of {quoted(name)} are not rows of equal length."
    raise InputError(cause, "Give one value for each row, or one probability for each class.", setting=name)


def lined_up(parts: Mapping[str, Labelled]) -> dict[str, Any]:
    """Put every part's rows in the order of the first that has an index of its own, and give them that index."""
    (first, length), *others = ((name, len(part.rows)) for name, part in parts.items())
    for name, own in others:
        if own != length:
            cause = f"{quoted(first)} has {counted(length, 'row')}, but {quoted(name)} has {own:,}."
            is_turned = parts[name].rows.shape[1:] == (length,)
            fix = "Transpose it, so that each row is a case." if is_turned else "Give both for the same rows."
            raise InputError(cause, fix, setting=name)
    indexes = {name: part.rows.index for name, part in parts.items() if part.has_index}
    leader = next((name for name, index in indexes.items() if not _only_counts(index)), next(iter(indexes), first))
    index = parts[leader].rows.index
    moves = {name: order for name in indexes if (order := _order(leader, index, name, indexes[name])) is not None}
    unlabelled = [name for name in parts if name not in indexes or _only_counts(indexes[name])]
    if moves and unlabelled:
        cause = (
            f"{quoted(leader)} and {quoted(next(iter(moves)))} have their rows in different orders, "
            f"and {quoted(unlabelled[0])} has no index to say which it follows."
        )
        raise InputError(cause, "Put them all in one order, or give each an index.", setting=unlabelled[0])
    return {name: (each.rows.iloc[moves.get(name, slice(None))]).set_axis(index) for name, each in parts.items()}


def _only_counts(index: pd.Index) -> bool:
    """Whether it is the 0, 1, 2 … that pandas gives to anything, which need not be labels."""
    return index.equals(pd.RangeIndex(len(index)))


def _order(leader: str, wanted: pd.Index, name: str, own: pd.Index) -> np.ndarray | None:
    """Where each of the leader's rows is in another part. None if they are in the same places."""
    if own.equals(wanted):
        return None
    both = f"{quoted(leader)} and {quoted(name)}"
    is_comparable = own.is_unique and wanted.is_unique and own.nlevels == wanted.nlevels
    places = own.get_indexer(wanted) if is_comparable else np.array([-1])
    has_same_labels = bool((places >= 0).all())
    if _only_counts(own) and has_same_labels:
        cause = f"{both} have the same index in different orders, and one only counts 0, 1, 2, which may mean nothing."
        raise InputError(cause, f"{_BY_POSITION} To pair them by index, give .sort_index() of each.", setting=name)
    if not _only_counts(own) and not has_same_labels:
        cause = f"The indexes of {both} do not name the same rows, each once."
        raise InputError(cause, f"Check that both are for the same rows. {_BY_POSITION}", setting=name)
    return places if has_same_labels else None
