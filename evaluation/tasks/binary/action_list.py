"""The rows on the list, likeliest first."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...errors import InputError
from ...stats.chances import as_chances
from ...text.numbers import count
from .view import BinaryView


def why_no_list(view: BinaryView) -> InputError | None:
    """Refuse a list that is too long to fetch."""
    card, position = view.card, view.position
    if (length := min(card.counts.rows_listed(position), card.rows.table.whole_row_count)) <= card.rows.MOST_LISTED:
        return None
    cause = f"The action list has {length:,} rows, and at most {card.rows.MOST_LISTED:,} are fetched from an engine."
    return InputError(cause, "Choose a shorter list, or select the rows by their score in the engine itself.")


def listed_rows(view: BinaryView) -> pd.DataFrame:
    """Rank the rows on a list, with every column of the file, the id first. Rows with equal scores share a rank."""
    if refusal := why_no_list(view):
        raise refusal
    card, table = view.card, view.predictions.table
    columns = sorted(table.as_written.columns, key=lambda name: name != view.predictions.roles.id)
    scores, lines, cells = card.rows.listed(view.position, columns)
    rising = scores if card.lower_is_likelier else -scores
    ahead = np.searchsorted(rising, rising)
    if table.repeats is not None:  # a line is ranked after all the rows that those before it stand for
        ahead = (card.counts.cases.rows + card.counts.others.rows)[card.counts.positions_of(scores) - 1].astype(
            np.int64
        )
    added = pd.DataFrame({"rank": ahead + 1})
    if lines is not None:
        added["line in file"] = lines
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
