"""The keys and the relevance of a ranking, and relevance that comes in a second file."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Floats, Ints
from ...errors import InputError
from ...findings import Finding
from ...roles import Reason, Roles, notes
from ...roles.classes import read_classes
from ...roles.joining import Joined
from ...roles.matching import as_ids, match_ids
from ...roles.number_columns import check_numbers
from ...roles.ranking_columns import find_item, find_query, relevance_columns
from ...roles.signals import JOINED_SUFFIX, outcome_name
from ...tables import Table
from ...tables.cells import Cells, encoded
from ...tables.formats.trec import qrels_columns
from ...tables.labels import by_label, means_yes
from ...tables.names import plain, words
from ...tables.phrases import listed, quoted
from ...tables.second_file import SecondFile
from ..values import RowValues, read_numbers


@dataclass(frozen=True, eq=False)
class Keys:
    """The distinct queries or items of a ranking, and which of them each row has."""

    names: Cells
    codes: Ints  # for each row, a place in `names`, or -1 for a blank


@dataclass(frozen=True, eq=False)
class Judgements:
    joined: Joined
    actual: Reason
    relevance: Floats  # of each row of the run
    judgement: Ints  # for each row of the run, its row in the second file, or -1
    queries: Ints  # for each row of the second file, its place among the run's queries, or -1
    grades: Floats  # for each row of the second file


def read_queries(table: Table, name: str) -> Keys:
    labels = table.column(name).labels()
    return Keys(pa.array(labels.cat.categories, pa.large_string()), labels.cat.codes.to_numpy().astype(np.int64))


def read_items(table: Table, name: str) -> Keys:
    return Keys(*encoded(table.column(name).text))


def read_relevance(table: Table, name: str) -> RowValues:
    column = table.column(name)
    if column.kind == "category":
        labels = column.labels()
        values = by_label(labels, [_as_answer(label) for label in labels.cat.categories[:1_000]], np.nan)
        if np.isfinite(values).sum() >= 0.95 * labels.count() or read_classes(column).are_yes_no:
            return RowValues(values, {"relevance_not_yes_no": np.isnan(values)})
    check_numbers(table, name, "actual")
    read = read_numbers(table, name, "relevance")
    return replace(read, values=np.maximum(read.values, 0))


def check_once_each(table: Table, queries: Keys, items: Keys, rows: Ints, where: str, setting: str) -> None:
    rows = rows[(queries.codes[rows] >= 0) & (items.codes[rows] >= 0)]
    pairs = queries.codes[rows] * len(items.names) + items.codes[rows]
    ordered = np.sort(pairs)
    if len(repeated := ordered[1:][ordered[1:] == ordered[:-1]]):
        at = rows[pairs == repeated[0]]
        item, query = (quoted(keys.names[keys.codes[at[0]]].as_py()) for keys in (items, queries))
        raise InputError(
            f"The item {item} comes more than once for the query {query} in {where}, on {table.where(at)}.",
            "Keep one row for each item in a query, or choose the column that tells the items apart.",
            setting=setting,
        )


def judgement_columns(truth: Table, query: str, item: str | None) -> tuple[str, str] | None:
    """The second file's query and item. None if it has no such pair, and so is joined as for any other task."""
    chosen = SecondFile.of(truth).options
    if chosen.key not in ((), (query, item)) or len(chosen.truth_key) not in (0, 2):
        return None
    if chosen.truth_key:
        return truth.find(chosen.truth_key[0], "truth_key"), truth.find(chosen.truth_key[1], "truth_key")
    if (columns := qrels_columns(truth)) is not None and item is not None:
        return columns[0], columns[1]
    namesakes = {plain(name): name for name in truth.columns}
    their_query = namesakes.get(plain(query)) or find_query(truth)
    their_item = namesakes.get(plain(item or "")) or find_item(truth, [their_query])
    return (their_query, their_item) if item and their_query and their_item else None


def join_judgements(
    table: Table, truth: Table, roles: Roles, ours: tuple[Keys, Keys], columns: tuple[str, str]
) -> Judgements:
    actual = _relevance_column(truth, roles.actual, columns)
    read = read_relevance(truth, actual.value)
    theirs = read_queries(truth, columns[0]), read_items(truth, columns[1])
    check_once_each(truth, *theirs, np.arange(truth.row_count), "the judgements", "truth")
    queries, findings = _places(theirs[0], ours[0], any_case=truth.column(columns[0]).kind == "category")
    items, item_findings = _places(theirs[1], ours[1], any_case=False)
    width = len(ours[1].names)
    usable = np.flatnonzero((queries >= 0) & (items >= 0) & np.isfinite(read.values))
    pairs = np.where((ours[0].codes < 0) | (ours[1].codes < 0), -1, ours[0].codes * width + ours[1].codes)
    known = pd.Index(queries[usable] * width + items[usable])
    judgement = np.append(usable[~known.duplicated()], -1)[known.unique().get_indexer(pd.Index(pairs))]
    if (judgement < 0).all():
        shown = [" with ".join(listed(k.names.slice(0, 2).to_pylist()) for k in keys) for keys in (ours, theirs)]
        raise InputError(
            f"No query has an item that is in both files: the ranking has {shown[0]}, and the judgements {shown[1]}.",
            "Check that the files are about the same queries, and write their ids alike.",
            setting="truth",
        )
    findings += [*item_findings, *notes.about_file(truth, holds_outcomes=True)]
    if len(unusable := np.flatnonzero(~np.isfinite(read.values) | (theirs[0].codes < 0) | (theirs[1].codes < 0))):
        message = f"The judgements lack a query, an item or a relevance on {truth.where(unusable)}, and were ignored."
        findings.append(Finding("unmatched_rows", "warning", message))
    if len(unrun := np.unique(theirs[0].codes[(queries < 0) & (theirs[0].codes >= 0)])):
        findings.append(never_run(theirs[0].names.take(unrun).to_pylist(), "the ranking"))
    name = "relevance" if qrels_columns(truth) else actual.value
    name += JOINED_SUFFIX * (name in table.columns)
    beside = table.beside(truth, judgement, {actual.value: name})
    joined = Joined(beside, replace(roles, actual=None), (name,), np.zeros(len(pairs), np.bool_), tuple(findings))
    grades = np.where(np.isfinite(read.values) & (theirs[1].codes >= 0), read.values, 0)
    return Judgements(joined, replace(actual, value=name), np.append(grades, 0)[judgement], judgement, queries, grades)


def never_run(queries: list[str], where: str) -> Finding:
    message = (
        f"Some queries were judged but have no results in {where}: {listed(queries, 5)}. "
        "They were left out, which flatters a model that found nothing for them."
    )
    return Finding("queries_not_run", "warning", message)


def _as_answer(label: str) -> float:
    said = words(label)
    if said and said <= {"relevant", "irrelevant", "nonrelevant", "not", "non"}:
        return float(said == {"relevant"})
    return np.nan if (answer := means_yes(label)) is None else float(answer)


def _places(theirs: Keys, ours: Keys, any_case: bool) -> tuple[Ints, list[Finding]]:
    spellings = [as_ids(pc.utf8_lower(keys.names) if any_case else keys.names) for keys in (theirs, ours)]
    places, findings = match_ids(*spellings)
    return np.append(places, -1)[theirs.codes], findings


def _relevance_column(truth: Table, chosen: str | None, keys: tuple[str, str]) -> Reason:
    if (columns := qrels_columns(truth)) is not None:
        return Reason("actual", columns[2], "It is the last column of the judgements, as in TREC.")
    if chosen:
        return Reason.chosen("actual", truth.find(outcome_name(chosen), "actual"))
    free = [name for name in truth.columns if name not in keys]
    found = relevance_columns(truth, free) or free
    if len(found) == 1:
        return Reason("actual", found[0], "It is the column of the second file that judges each item.")
    fix = "Which column says how relevant each item is?" if found else "Add a column of relevance to it."
    cause = "No one column of the second file is clearly the relevance."
    raise InputError(cause, fix, setting="actual" if found else "truth", choices=found)
