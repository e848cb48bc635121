"""The rows on the list, likeliest first."""

import pandas as pd

from ...text.numbers import count
from .analysis.listed import listed_rows
from .view import BinaryView


def action_list(view: BinaryView) -> pd.DataFrame:
    """Every column of the file follows the rank, with the id first."""
    predictions = view.analysis.predictions
    columns = sorted(predictions.table.columns, key=lambda name: name != predictions.roles.id)
    return listed_rows(view.card, view.position, columns)


def what_it_holds(view: BinaryView) -> str:
    """Says how many rows the action list has, when the page's counts are scaled or weighted and so differ."""
    if not (view.card.is_scaled or view.card.is_weighted):
        return ""
    counted = f"{count(view.tally.listed)} of {view.words.n_rows(view.tally.total)}{view.per_period}"
    rows = f"{count(view.counts.rows_listed(view.position))} of your file's {count(view.counts.row_count)} rows"
    return f"The action list holds {rows}. This page counts that as {counted}."
