"""The rows on the list, likeliest first."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...data.row_source import RowSource
from ...errors import InputError
from ...stats.chances import as_chances
from ...text.numbers import count
from .view import BinaryView


def why_no_list(view: BinaryView) -> InputError | None:
    return _too_long_to_fetch(view.card.rows, view.position)


def _too_long_to_fetch(rows: RowSource, position: int) -> InputError | None:
    if (length := min(rows.by_score.counts.rows_listed(position), rows.table.whole_row_count)) <= rows.MOST_LISTED:
        return None
    cause = f"The action list has {length:,} rows, and at most {rows.MOST_LISTED:,} are fetched from an engine."
    return InputError(cause, "Choose a shorter list, or select the rows by their score in the engine itself.")


def ranked(
    rows: RowSource, position: int, columns: Sequence[str], id_column: str | None
) -> tuple[Floats, pd.DataFrame, pd.DataFrame]:
    """Fetch a list's scores, its ranks and lines, and its cells with the id first. Equal scores share a rank."""
    if refusal := _too_long_to_fetch(rows, position):
        raise refusal
    counts = rows.by_score.counts
    scores, lines, cells = rows.listed(position, sorted(columns, key=lambda name: name != id_column))
    rising = scores if rows.lower_is_likelier else -scores
    ahead = np.searchsorted(rising, rising)
    if rows.table.repeats is not None:  # a line is ranked after all the rows that those before it stand for
        ahead = (counts.cases.rows + counts.others.rows)[counts.positions_of(scores) - 1].astype(np.int64)
    added = pd.DataFrame({"rank": ahead + 1})
    if lines is not None:
        added["line in file"] = lines
    return scores, added, cells


def listed_rows(view: BinaryView) -> pd.DataFrame:
    """Rank the rows on a list, with every column of the file."""
    card, predictions = view.card, view.predictions
    scores, added, cells = ranked(card.rows, view.position, predictions.table.as_written.columns, predictions.roles.id)
    if view.is_by_worth:
        added["expected worth"] = scores
    if (trained_rate := card.population.trained_rate) and card.chances is not None:
        own = replace(card.counts, scores=scores + 0.0)
        added["corrected chance"] = as_chances(own, trained_rate) if len(scores) else scores
    return pd.concat([added, cells], axis=1)


def what_it_holds(view: BinaryView) -> str:
    """Says how many rows the action list has, when the page's counts are scaled or weighted and so differ."""
    if name := view.predictions.roles.count:
        rows = view.words.n_rows(view.counts.rows_listed(view.position))
        return f"The action list holds your file's lines, not single rows. By “{name}”, they stand for {rows}."
    if not (view.card.is_scaled or view.card.is_weighted):
        return ""
    counted = f"{count(view.tally.listed)} of {view.words.n_rows(view.tally.total)}{view.per_period}"
    rows = f"{count(view.counts.rows_listed(view.position))} of your file's {count(view.counts.row_count)} rows"
    return f"The action list holds {rows}. This page counts that as {counted}."
