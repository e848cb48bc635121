"""Which columns of a ranking are the query, the item, the relevance and the order, and whether it is a ranking."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError
from ..findings import Finding
from ..tables import Table, names
from ..tables.cells import SAMPLE_ROWS
from ..tables.formats.trec import RUN_HEADINGS, qrels_columns
from ..tables.names import plain, words
from ..tables.phrases import quoted
from . import notes, signals
from .classes import read_classes, yes_no_classes
from .declared import Reason, Roles
from .finder import RoleFinder
from .relations import move_together

_GRADE_NAMES = ("grade", "rating", "gain", "stars")
_FEWEST_LISTS = 8  # fewer runs are as likely to be folds or regions


def find_query(table: Table, taken: Sequence[str | None] = ()) -> str | None:
    free = [name for name in table.columns if name not in taken]
    return _named(free, names.QUERY_NAMES) or _named(free, names.LIST_OWNER_NAMES)


def find_item(table: Table, taken: Sequence[str | None]) -> str | None:
    """Find the item column by name. One with so few values that most lists would repeat one is a feature."""
    free = [name for name in table.columns if name not in taken and _named([name], names.ITEM_NAMES)]
    return _named([n for n in free if not read_classes(table.sample.column(n)).are_yes_no], names.ITEM_NAMES)


def relevance_columns(table: Table, free: Sequence[str]) -> list[str]:
    """Find the columns with the best claim, by name, to be the relevance."""
    unscored = [name for name in free if not words(name) & names.SCORING_WORDS]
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
    """Find the columns that are plainly scores, those that are ranks, and those that may be scores or features."""
    numeric = signals.numeric_columns(table, free)
    numeric = [name for name in numeric if not words(name) & (names.TRUTH_WORDS | {"ideal"})]
    ranks = [name for name in numeric if is_rank_name(name)]
    numeric = [name for name in numeric if name not in ranks]
    scores = [
        name
        for name in numeric
        if signals.is_plainly_a_score(table.sample.column(name), "relevance")
        or signals.is_named_as_model(name)
        or words(name) & (names.RETRIEVAL_WORDS | names.PREDICTED_WORDS)
    ]
    return scores, ranks, [name for name in numeric if words(name) & names.SCORING_WORDS and name not in scores]


def is_rank_name(name: str) -> bool:
    return bool(words(name) & names.RANK_WORDS) and not words(name) & (names.SCORE_WORDS | names.PROBABILITY_WORDS)


def ranking_sign(table: Table, roles: Roles, truth: Table | None) -> Reason | None:
    """Say why the table is a ranking, or None. With a yes/no outcome, it is one only if the names leave no doubt."""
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
    add_up_to_one = signals.add_up_to_one(columns or [judged.sample.column(found[0])])
    are_classes = add_up_to_one or not all(map(signals.has_fractions, columns))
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


def lists_behind(finder: RoleFinder, actual: str) -> str | None:
    """Find the column by which an outcome of a few grades would be judged as lists, whatever it is called."""
    others = finder.unclaimed(actual)
    has_score = any(signals.has_fractions(finder.table.sample.column(name)) for name in others)
    return _in_runs(finder.table, others) if has_score and _are_grades(finder.table, actual) else None


def _in_runs(table: Table, free: Sequence[str]) -> str | None:
    """The first column that keeps each of its many values for one run of rows, as a query does."""
    whole = [name for name in free if not signals.has_fractions(table.sample.column(name))]
    first_rows = table.cells(range(min(table.row_count, SAMPLE_ROWS)), whole)
    for name, cells in first_rows.items():
        runs = int(cells.ne(cells.shift()).fillna(True).sum())
        if _FEWEST_LISTS <= runs == cells.nunique() <= len(cells) / 3 and table.sample.column(str(name)).kind != "date":
            return str(name)
    return None


def _are_grades(table: Table, name: str) -> bool:
    values = signals.finite(table.sample.column(name))
    return bool(len(values)) and not (values % 1).any() and 0 <= values.min() < values.max() <= 5


def _without_query(table: Table) -> Reason | None:
    """So that the user is asked for the query, not told that there is no outcome."""
    is_judged = any(plain(name) in names.RELEVANCE_WORDS for name in table.columns)
    if not is_judged or any(signals.has_predicted_name(n) or yes_no_classes(table, n) for n in table.columns):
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


def key_reasons(table: Table, roles: Roles) -> list[Reason]:
    """Find the query column, then the item column if there is one."""
    taken = [table.find(name, "score") for name in roles.score] + [roles.actual, roles.predicted, roles.rank]
    item = table.find(roles.item, "item") if roles.item else None
    query = table.find(roles.query, "query") if roles.query else find_query(table, [*taken, item])
    if query is None and (query := _in_runs(table, [n for n in table.columns if n not in (*taken, item)])):
        guess = Reason("query", query, "Each of its values has one run of rows.", "guessed")
        return [guess, *key_reasons(table, replace(roles, query=query))[1:]]
    if query is None:
        choices = [n for n in table.columns if n not in taken and not signals.has_fractions(table.sample.column(n))]
        fix = "Which column says which list a row belongs to?" if choices else "Add a column that names each list."
        raise InputError(
            "A ranking needs a query, and no column is named as one.", fix, setting="query", choices=choices
        )
    item = find_item(table, [*taken, query]) if roles.item is None else item
    return [
        Reason.chosen(role, name) if getattr(roles, role) else Reason(role, name, f"It has a usual name for {noun}.")
        for role, name, noun in (("query", query, "a query"), ("item", item, "an item"))
        if name
    ]


def find_relevance(finder: RoleFinder, taken: Sequence[str | None]) -> Reason:
    sample = finder.table.sample
    free = [name for name in finder.could_be_actual if name not in taken]
    found = relevance_columns(sample, free)
    if len(found) == 1:
        return Reason("actual", found[0], "Its name says that it is how good each item really was.")
    ordering = [] if finder.joined else [name for pool in order_columns(sample, free)[:2] for name in pool]
    choices = found or [name for name in free if name not in (*ordering, *RUN_HEADINGS)]
    if not found and len(graded := [name for name in choices if _are_grades(sample, name)]) == 1:
        return Reason("actual", graded[0], "It is the only column of a few grades.", "guessed")
    raise InputError(
        "No one column clearly says how relevant each item was.",
        "Which column does?" if choices else "Add a second file that has the judgements, such as TREC qrels.",
        setting="actual" if choices else "truth",
        choices=choices,
    )


def find_orders(finder: RoleFinder, actual: str, free: Sequence[str]) -> tuple[list[Reason], set[str], list[Finding]]:
    """The columns to judge, every column that a model wrote, and a note on any that was passed over."""
    scores, ranks, doubtful = order_columns(finder.table, free)
    chosen = [finder.reason("rank" if is_rank_name(name) else "score", name, "") for name in finder.chosen]
    if finder.roles.rank:
        rank = Reason.chosen("rank", finder.table.find(finder.roles.rank, "rank"))
        chosen = [*(reason for reason in chosen if reason.value != rank.value), rank]
    reasons = (
        chosen
        or [finder.reason("score", name, "Its name says that it is a score.") for name in scores]
        or [finder.reason("rank", n, "Its name says that it is a rank.") for n in ranks if finder.roles.rank is None]
        or [finder.reason("score", name, "It is named like a score.", sure=False) for name in doubtful]
    )
    if not reasons:
        grades, columns = finder.table.sample.column(actual), map(finder.table.sample.column, free)
        rising = [each.name for each in columns if signals.has_fractions(each) and move_together(grades, each)]
        reasons = [finder.reason("score", name, "It rises with the relevance.", sure=False) for name in rising]
        reasons = reasons if len(reasons) == 1 else []
    if not reasons:
        numeric = signals.numeric_columns(finder.table, free)
        fix = "Which column is the score, highest first?" if numeric else "Add a column of scores or of ranks."
        raise InputError("No column is clearly a model's score or rank.", fix, setting="score", choices=numeric)
    written = {*scores, *ranks, *(reason.value for reason in reasons)}
    return reasons, written, [notes.score_not_used(name) for name in doubtful if name not in written and not chosen]
