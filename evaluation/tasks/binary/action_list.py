"""The rows on the list, likeliest first."""

import pandas as pd

from ...text.numbers import count
from .analysis.listed import listed_rows
from .view import Scene


def action_list(at: Scene) -> pd.DataFrame:
    """Every column of the file follows the rank, with the id first."""
    predictions = at.analysis.predictions
    columns = sorted(predictions.table.columns, key=lambda name: name != predictions.roles.id)
    return listed_rows(at.card, at.position, columns)


def what_it_holds(at: Scene) -> str:
    """Says how many rows the action list has, when the page's counts are scaled or weighted and so differ."""
    if not (at.card.is_scaled or at.card.is_weighted):
        return ""
    counted = f"{count(at.tally.listed)} of {at.words.n_rows(at.tally.total)}{at.per_period}"
    rows = f"{count(at.counts.rows_listed(at.position))} of your file's {count(at.counts.row_count)} rows"
    return f"The action list holds {rows}. This page counts that as {counted}."
