"""The rows on the list, likeliest first."""

import pandas as pd

from ..analysis.listed import listed_rows
from ..explaining.yes_no.scene import Scene


def action_list(at: Scene) -> pd.DataFrame:
    """Every column of the file follows the rank, with the id first."""
    predictions = at.analysis.predictions
    columns = sorted(predictions.table.columns, key=lambda name: name != predictions.roles.id)
    return listed_rows(at.card, predictions.table, at.position, columns)
