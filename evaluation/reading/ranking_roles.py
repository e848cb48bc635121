"""Which columns of a ranking are the query, the item, the relevance and the order, and whether it is a ranking."""

import re
from collections.abc import Sequence

from . import names, signals
from .actual import yes_no_columns
from .classes import read_classes
from .declared import Reason, Roles
from .names import plain, words
from .phrases import quoted
from .regression import is_named_as_model
from .table import Table
from .trec import RUN_HEADINGS, qrels_columns

_SCORING = names.SCORE_WORDS | names.PROBABILITY_WORDS | names.PREDICTED_WORDS
_GRADE_NAMES = ("grade", "rating", "gain", "stars")


def find_query(table: Table, taken: Sequence[str | None] = ()) -> str | None:
    free = [name for name in table.columns if name not in taken]
    return _named(free, names.QUERY_NAMES) or _named(free, names.LIST_OWNER_NAMES)


def find_item(table: Table, taken: Sequence[str | None]) -> str | None:
    """A column with so few values that most lists would repeat one is a feature."""
    free = [name for name in table.columns if name not in taken and _named([name], names.ITEM_NAMES)]
    return _named([n for n in free if not read_classes(table.sample.column(n)).are_yes_no], names.ITEM_NAMES)


def relevance_columns(table: Table, free: Sequence[str]) -> list[str]:
    """Those with the best claim, by name."""
    unscored = [name for name in free if not words(name) & _SCORING]
    named = [name for name in unscored if words(name) & names.RELEVANCE_WORDS]
    pools = (
        [name for name in named if not _is_predicted(table, name)],
        [name for name in free if signals.names_the_truth(name)],
        [name for name in free if words(name) & names.RELEVANCE_WORDS and not _is_predicted(table, name)],
        [name for name in unscored if plain(name) in names.OUTCOME_NAMES - names.DOUBTFUL_OUTCOME_NAMES],
        [name for name in unscored if plain(name) in _GRADE_NAMES or words(name) - {"is"} <= names.EVENT_WORDS],
        named,  # with fractions, it may be a model's estimate
    )
    possible = ([name for name in pool if _could_be_relevance(table, name)] for pool in pools)
    return next(filter(None, possible), [])


def order_columns(table: Table, free: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """Those that are plainly scores, those that are ranks, and those that may be scores or features."""
    numeric = [name for name in free if len(signals.finite(table.sample.column(name)))]
    numeric = [name for name in numeric if not words(name) & (names.TRUTH_WORDS | {"ideal"})]
    ranks = [name for name in numeric if is_rank_name(name)]
    numeric = [name for name in numeric if name not in ranks]
    scores = [
        name
        for name in numeric
        if signals.is_plainly_a_score(table.sample.column(name), "relevance")
        or is_named_as_model(name)
        or words(name) & (names.RETRIEVAL_WORDS | names.PREDICTED_WORDS)
    ]
    return scores, ranks, [name for name in numeric if words(name) & _SCORING and name not in scores]


def is_rank_name(name: str) -> bool:
    return bool(words(name) & names.RANK_WORDS) and not words(name) & (names.SCORE_WORDS | names.PROBABILITY_WORDS)


def ranking_sign(table: Table, roles: Roles, truth: Table | None) -> Reason | None:
    """A yes/no outcome makes a ranking only if the names leave no doubt."""
    if roles.query or roles.rank:
        return _ranking(f"You chose a {'query' if roles.query else 'rank'} column.")
    if table.columns == RUN_HEADINGS:
        return _ranking("The file is laid out as a TREC run.")
    query = None if roles.query == "" else find_query(table, [roles.actual, *roles.score, roles.predicted])
    if query is None:
        return _without_query(table) if not roles.actual and truth is None else None
    sign = _sign_in_columns(table, roles, truth, query)
    return sign if sign and _has_lists(table, query) else None  # last, because it reads the whole column


def _sign_in_columns(table: Table, roles: Roles, truth: Table | None, query: str) -> Reason | None:
    is_query, item = _named([query], names.QUERY_NAMES) is not None, find_item(table, [query])
    if truth is not None and item and (qrels_columns(truth) or _has_lists(truth, find_query(truth))):
        return _ranking(f"The second file judges the items that each {quoted(query)} lists.")
    judged = truth or table
    free = [name for name in judged.columns if name not in (query, item, *roles.score)]
    found = [judged.find(roles.actual, "actual")] if roles.actual and not truth else relevance_columns(judged, free)
    scores, ranks, doubtful = order_columns(table, [name for name in table.columns if name not in (query, *found)])
    if not found or not (scores or ranks or doubtful or roles.score) or not _could_be_relevance(judged, found[0]):
        return None
    is_relevance = bool(words(found[0]) & names.RELEVANCE_WORDS)
    why = f"Each {quoted(query)} has a list of rows in order, and {quoted(found[0])} says how good each was."
    if is_query and is_relevance:
        return _ranking(why)
    if len(read_classes(judged.sample.column(found[0])).names) <= 2:
        return None
    if is_relevance or (ranks and (is_query or item)):
        return _ranking(why)
    columns = [table.sample.column(name) for name in scores]
    are_classes = any(not signals.has_fractions(c) for c in columns) or signals.add_up_to_one(
        columns or [judged.sample.column(found[0])]
    )
    is_scored = any(words(name) & (names.SCORE_WORDS | names.RETRIEVAL_WORDS) for name in scores)
    if not are_classes and (is_query or (item and is_scored)):
        return Reason("task", "ranking", why, "recognised" if is_query and is_scored else "guessed")
    return None


def possible_query(table: Table) -> str | None:
    """The column by which a yes/no file could be judged as lists instead."""
    query = find_query(table)
    if query is None or not (_named([query], names.QUERY_NAMES) or any(map(is_rank_name, table.columns))):
        return None
    return query if _has_lists(table, query) else None


def _without_query(table: Table) -> Reason | None:
    """So that the user is asked for the query, not told that there is no outcome."""
    is_judged = any(plain(name) in names.RELEVANCE_WORDS for name in table.columns)
    if not is_judged or any(map(signals.has_predicted_name, table.columns)) or yes_no_columns(table, table.columns):
        return None
    return _ranking("It grades the relevance of each row.")


def _ranking(why: str) -> Reason:
    return Reason("task", "ranking", why)


def _named(columns: Sequence[str], known: frozenset[str]) -> str | None:
    """An id before a description: "query id" before "query text"."""
    for ending in (r" ?(id|no|number|key)", "", " (name|text|title|image)"):
        for name in columns:
            if (match := re.fullmatch(f"(.+?){ending}", plain(name))) and match[1] in known:
                return name
    return None


def _has_lists(table: Table, query: str | None) -> bool:
    return query is not None and len(table.column(query).text.unique()) * 1.5 <= table.row_count


def _could_be_relevance(table: Table, name: str) -> bool:
    column = table.sample.column(name)
    return column.kind == "number" or read_classes(column).are_yes_no or bool(words(name) & names.RELEVANCE_WORDS)


def _is_predicted(table: Table, name: str) -> bool:
    return bool(words(name) & names.PREDICTED_WORDS) or signals.has_fractions(table.sample.column(name))
