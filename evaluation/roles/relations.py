"""What columns imply about each other, whatever they are called. All of it is seen on the sample.

That two columns move together shows that they are a pair, or raises a question. How closely never picks among columns.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from ..arrays import Floats, Ints
from ..tables import Column
from ..tables.labels import by_label, label_key, meaning_of, means_yes
from . import signals
from .classes import MOST_CLASSES

_BEYOND_LUCK = math.log(100_000)  # the odds against a pattern that we take as meant
_MOST_COLUMNS = 200  # searched for sets
_COLUMNS_AT_AN_END = 12


def share_known(column: Column, known: Sequence[str]) -> float:
    """The share of the column's filled cells that hold one of these labels."""
    if column.categories.size > 2 * MOST_CLASSES:
        return 0.0
    keys = set(map(label_key, known))
    rows = np.bincount(column.codes + 1, minlength=len(column.categories) + 1)[1:]
    return float(rows[[label_key(label) in keys for label in column.categories.tolist()]].sum() / max(1, rows.sum()))


def share_labels(first: Column, second: Column) -> bool:
    if any(signals.has_fractions(each) or len(each.categories) > 2 * MOST_CLASSES for each in (first, second)):
        return False
    ours, theirs = (column.categories.tolist() for column in (first, second))
    return share_known(second, ours) >= 0.5 and share_known(first, theirs) >= 0.5


def has_common_labels(column: Column) -> bool:
    """Whether its labels are such as unrelated columns also have: numbers, or a yes and a no."""
    return column.kind == "number" or sum(means_yes(label) is not None for label in column.categories[:5]) >= 2


def on_one_scale(outcome: Column, predicted: Column, slack: float = 1) -> bool:
    """Whether they have a like middle and spread. How well they agree row by row plays no part."""
    ours, theirs = signals.finite(outcome), signals.finite(predicted)
    if not len(ours) or not len(theirs):
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        spread = ours.std()
        is_near = abs(ours.mean() - theirs.mean()) <= slack * spread and theirs.std() <= (1 + 2 * slack) * spread
        return bool(is_near and (slack >= 1 or theirs.std() >= 0.25 * spread))


def move_together(first: Column, second: Column) -> bool:
    """Whether numbers rise together, or labels agree, clearly more than they would by luck."""
    if all(len(signals.finite(column)) for column in (first, second)) and not are_labels(first, second):
        return _rise_together(first.rough_numbers(), second.rough_numbers())
    keys = list(dict.fromkeys(meaning_of(label) for column in (first, second) for label in column.categories))
    ours, theirs = (
        by_label(c.labels(), [keys.index(meaning_of(x)) for x in c.categories], -1) for c in (first, second)
    )
    known = (ours >= 0) & (theirs >= 0)
    if not (rows := int(known.sum())):
        return False
    luck = float(np.bincount(ours[known], minlength=len(keys)) @ np.bincount(theirs[known], minlength=len(keys)))
    luck /= rows**2
    gain = float((ours[known] == theirs[known]).mean()) - luck
    return gain > max(0.1 * (1 - luck), 2.5 * math.sqrt(luck * (1 - luck) / rows))


def are_labels(*columns: Column) -> bool:
    return all(c.kind == "category" or signals.has_few_labels(c) for c in columns)


def goes_with(column: Column, score: Column) -> bool:
    """Whether a column of two labels has anything to do with a score, either way round."""
    codes = column.codes
    is_commonest = np.where(codes < 0, np.nan, codes == np.bincount(codes + 1)[1:].argmax())
    values = score.rough_numbers() if len(signals.finite(score)) else score.codes.astype(np.float64)
    return any(_rise_together(sign * is_commonest, values, least=0) for sign in (1, -1))


def is_pair(outcome: Column, other: Column) -> bool:
    """Whether one could predict the other: they share their labels, or a scale on which they move together."""
    if other is outcome or {outcome.kind, other.kind} - {"number", "category"}:
        return False
    if are_labels(outcome, other):
        if not has_common_labels(outcome):
            return share_labels(outcome, other)
        is_a_flag = len(other.categories) <= 2 < len(outcome.categories) and outcome.kind == "number"
        return not is_a_flag and share_labels(outcome, other) and move_together(outcome, other)
    is_amount = outcome.kind == other.kind == "number" and min(len(outcome.categories), len(other.categories)) > 2
    return is_amount and on_one_scale(outcome, other) and move_together(outcome, other)


def at_the_ends(columns: Sequence[Column]) -> list[Column]:
    """Bound a search through a wide table. Exports put their predictions before the features or after them."""
    return list(dict.fromkeys([*columns[:_COLUMNS_AT_AN_END], *columns[-_COLUMNS_AT_AN_END:]]))


def paired(columns: Sequence[Column]) -> set[str]:
    """Find the columns that are one of a pair."""
    pairs = combinations(at_the_ends(columns), 2)
    return {column.name for pair in pairs if is_pair(*pair) or is_pair(*pair[::-1]) for column in pair}


def recoding(first: Column, second: Column) -> dict[str, str] | None:
    """Give each label of the first its label in the second, if both only spell the same thing in their own way."""
    if not are_labels(first, second) or not 1 < len(first.categories) == len(second.categories):
        return None
    ours, theirs = (column.codes for column in (first, second))
    if (places := one_to_one(ours, theirs)) is None:
        return None
    return {first.categories[place]: second.categories[other] for place, other in places.items()}


def one_to_one(first: Ints, second: Ints) -> dict[int, int] | None:
    """Map the first codes to the second, if each always goes with the same, on too many rows for that to be luck."""
    known = (first >= 0) & (second >= 0)
    pairs, sizes = np.unique(np.stack([first[known], second[known]]), axis=1, return_counts=True)
    if any(len(set(codes)) < len(sizes) for codes in pairs.tolist()) or not _is_beyond_luck(sizes):
        return None
    return dict(zip(*pairs.tolist(), strict=True))


def cut_through(labels: Column, score: Column) -> tuple[float, float] | None:
    """Find the scores between which a column of two labels changes from one to the other, if it does so exactly."""
    if len(labels.categories) != 2 or len(score.categories) <= 2:
        return None
    codes = labels.codes
    is_meant = _is_beyond_luck(np.bincount(codes[np.isfinite(score.rough_numbers())] + 1)[1:])
    return cut_between(codes, score.rough_numbers()) if is_meant else None


def cut_between(codes: Ints, values: Floats) -> tuple[float, float] | None:
    sides = [values[(codes == code) & np.isfinite(values)] for code in (0, 1)]
    if not all(map(len, sides)):
        return None
    low, high = sorted(sides, key=lambda side: (side.min(), side.max()))
    # Rounding can put both labels on the very cut, but not all of one label's rows.
    is_clean = low.max() < high.min() or (low.max() == high.min() and low.min() < low.max() < high.max())
    return (float(low.max()), float(high.min())) if is_clean else None


def likeliest_places(chances: Floats) -> Ints:
    """Give each row's highest place, or -1 where there is a tie or a blank."""
    is_top = chances == chances.max(axis=1, keepdims=True)
    return np.where(is_top.sum(axis=1) == 1, is_top.argmax(axis=1), -1)


def is_likeliest_of(labels: Column, chances: Sequence[Column]) -> bool:
    """Whether each label always comes with the same one of these columns being the highest."""
    return one_to_one(likeliest_places(stacked(chances)), labels.codes) is not None


def stacked(columns: Iterable[Column]) -> Floats:
    return np.column_stack([column.rough_numbers() for column in columns])


def probability_sets(columns: Iterable[Column]) -> list[list[Column]]:
    """Find the sets of columns that add up to 1, as a model's probabilities for each class do."""
    left = [column for column in columns if signals.like_probabilities(column)][:_MOST_COLUMNS]
    found = []
    while len(left) > 1:
        values = stacked(left)
        values = values[np.isfinite(values).all(axis=1)]
        # Several sets share the weight between them, and those of one set have the same.
        weights = np.asarray(np.linalg.lstsq(values, np.ones(len(values)))[0])
        means: Floats = np.cumsum(np.append(0, values.sum(axis=0) / max(1, len(values))))
        trials = [np.flatnonzero(abs(weights - weights.max()) <= near) for near in (0.02, 0.5)]
        trials += [np.arange(*ends) for ends in np.argwhere(abs(means - means[:, None] - 1) < 0.02)]
        sets = ([left[place] for place in trial] for trial in trials if len(trial) > 1)
        if (members := next(filter(signals.add_up_to_one, sets), None)) is None:
            break
        found.append(members)
        left = [column for column in left if column not in members]
    return found


def _rise_together(first: Floats, second: Floats, least: float = 0.25) -> bool:
    known = np.isfinite(first) & np.isfinite(second)
    ranks = [_ranks(values[known]) for values in (first, second)]
    if known.sum() < 3 or not all(each.std() for each in ranks):
        return False
    return bool(np.corrcoef(ranks[0], ranks[1])[0, 1] > max(least, min(0.9, 3 / math.sqrt(known.sum()))))


def _ranks(values: Floats) -> Floats:
    _, places, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(sizes) - sizes / 2)[places])


def _is_beyond_luck(sizes: Iterable[int]) -> bool:
    """Whether labels with these numbers of rows could be dealt out in too many ways to fall into line by chance."""
    sizes = list(sizes)
    ways = math.lgamma(sum(sizes) + 1) - sum(math.lgamma(size + 1) for size in sizes)
    return ways >= _BEYOND_LUCK
