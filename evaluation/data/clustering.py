"""Which rows belong together: one customer's, or one case's in each repeat of cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..arrays import Floats, Ints
from ..errors import InputError
from ..findings import Finding
from ..roles import Reason
from ..roles.finder import RoleFinder
from ..roles.repeats import are_only_folds, combined, numbers_rows, possible_clusters, rounds_of, sampled_ids
from ..tables import Table
from ..tables.cells import PLACEHOLDERS, Cells, among, blanked, encoded, trimmed
from ..tables.phrases import counted, quoted
from .predictions import Model

NOBODY = PLACEHOLDERS | {"unknown", "guest", "anonymous", "-1"}  # rows with such an id have nothing in common


@dataclass(frozen=True, eq=False)
class Clustering:
    reason: Reason
    codes: Ints  # for each row of the table; -1 where it has no id
    shares: Floats | None  # each row's share of its case, where cross-validation scored a case several times


def cluster_codes(text: Cells) -> Ints:
    """Number the ids in their sorted order, so that the order of the rows does not matter. No id gives -1."""
    distinct, codes = encoded(text)
    ranks = np.full(len(distinct) + 1, -1)
    known = blanked(distinct, among(distinct, NOBODY))
    order = pc.sort_indices(known).to_numpy()[: len(known) - known.null_count]
    ranks[order] = np.arange(len(order))
    return ranks[codes]


def _repeat(codes: Ints, parts: Ints) -> bool:
    known = (codes >= 0) & (parts >= 0)
    keys = np.sort((codes * (int(parts.max()) + 1) + parts)[known])
    return bool((keys[1:] == keys[:-1]).any())


def _may_repeat(table: Table, name: str, parts: Ints) -> bool:
    at, cells = sampled_ids(table, name)
    return len(cells.unique()) < len(at) and _repeat(cluster_codes(trimmed(cells)), parts[at])


def _is_same_within(codes: Ints, values: Ints | Floats) -> bool:
    """Whether rows with one code have one value, where they have both."""
    known = (codes >= 0) & (np.isfinite(values) if values.dtype.kind == "f" else values >= 0)
    of_each = np.zeros(codes.max() + 1, values.dtype)
    of_each[codes[known]] = values[known]
    return np.array_equal(of_each[codes[known]], values[known])


def _are_same_cases(table: Table, name: str, codes: Ints, outcomes: Ints | Floats) -> bool:
    """Row numbers may start afresh in each fold or file, and equal ones are then different cases."""
    folds = rounds_of(table).folds
    if numbers_rows(name) and folds and are_only_folds(folds):
        count = int(codes.max()) + 2
        if np.bincount(pd.unique(combined(table, folds) * count + codes + 1) // count).max() >= count - 1:
            return False
    return _is_same_within(codes, outcomes)


def _shares_of_cases(table: Table, outcomes: Ints | Floats, parts: Ints) -> Floats | None:
    """Find each row's share of its case, if a case is scored once in each of several rounds."""
    rounds = rounds_of(table)
    if rounds.case is None:
        return None
    codes = cluster_codes(table.column(rounds.case).text)
    if not _repeat(codes, parts) or not _are_same_cases(table, rounds.case, codes, outcomes):
        return None
    if _repeat(np.where(codes < 0, -1, combined(table, [rounds.case, *rounds.folds])), parts):
        return None
    keys = pd.factorize(codes * (int(parts.max()) + 2) + parts + 1)[0]
    return np.where((codes < 0) | (parts < 0), 1.0, 1 / np.bincount(keys)[keys])


def find_clustering(
    finder: RoleFinder, outcomes: Ints | Floats, parts: Ints, queries: Ints | None
) -> Clustering | None:
    """Read or recognise the clusters. `parts` gives the model of each row that is judged, and -1 for the rest.

    In a ranking, a cluster is made of whole `queries`.
    """
    table, chosen = finder.table, finder.roles.cluster
    if chosen == "":
        return None
    is_counted = table.repeats is not None  # then an id on one line comes on several rows
    shares = _shares_of_cases(table, outcomes, parts) if queries is None and not is_counted else None
    if chosen:
        reason = finder.groups["cluster"]
        codes = cluster_codes(table.column(reason.value).text)
        if queries is not None and not _is_same_within(queries, codes):
            cause = f"{quoted(reason.value)} differs between the rows of one query, and a query is judged whole."
            raise InputError(cause, "Choose a column such as the user who asked, or none.", setting="cluster")
        return Clustering(reason, codes, shares) if is_counted or _joins(codes, parts, queries) else None
    id_column = finder.groups["id"].value if "id" in finder.groups else None
    case = None if shares is None else rounds_of(table).case
    if is_counted:  # any other id only names a line, such as a band
        name = next((name for name in possible_clusters(table, None) if name not in finder.chosen), None)
        return Clustering(repeating_id(name), cluster_codes(table.column(name).text), None) if name else None
    for name in dict.fromkeys([*possible_clusters(table, id_column), *filter(None, [case])]):
        if name in finder.chosen or not _may_repeat(table, name, parts):
            continue
        codes = cluster_codes(table.column(name).text)
        if not _joins(codes, parts, queries) or (queries is not None and not _is_same_within(queries, codes)):
            continue
        if not numbers_rows(name) or _are_same_cases(table, name, codes, outcomes):
            return Clustering(repeating_id(name), codes, shares)
    return None


def _joins(codes: Ints, parts: Ints, queries: Ints | None) -> bool:
    """Whether any two of a model's rows, or of its queries, are in one cluster."""
    if queries is None:
        return _repeat(codes, parts)
    firsts = np.unique(queries * (int(parts.max()) + 2) + parts + 1, return_index=True)[1]
    return _repeat(codes[firsts], np.where(queries < 0, -1, parts)[firsts])


def repeating_id(name: str) -> Reason:
    return Reason("cluster", name, "It is an id that comes on several rows.")


def numbered(codes: Ints, by: Sequence[Any], repeats: Floats | None = None) -> Ints | None:
    """Give each row that has no id a cluster of its own, in the order of `by`. None if no two rows share one."""
    if not len(codes) or np.bincount(codes + 1, repeats)[1:].max(initial=0) < 2:
        return None
    if len(alone := np.flatnonzero(codes < 0)):
        codes = codes.copy()
        codes[alone[np.lexsort([each[alone] for each in by])]] = codes.max() + 1 + np.arange(len(alone))
    return codes


def about_clusters(column: str | None, models: Sequence[Model[Any]]) -> list[Finding]:
    model = next((each for each in models if each.judged.unit_count < each.judged.row_count), None)
    if not column or model is None:
        return []
    rows, units = counted(model.judged.row_count, "row"), model.judged.unit_count
    message = (
        f"The {rows} hold only {counted(units, 'different value')} of {quoted(column)}. Rows that share one tend to be "
        "alike, so every range and verdict treats them as one piece of evidence."
    )
    if model.has_repeats:
        message += " Cross-validation scored the same rows several times, and each counts once in the totals."
    return [Finding("rows_clustered", "note", message)]
