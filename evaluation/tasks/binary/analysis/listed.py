"""The rows on a list, likeliest first."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ....errors import InputError
from ....stats.chances import as_chances
from ..scorecard import Scorecard


def why_no_list(card: Scorecard, position: int) -> InputError | None:
    """Refuse a list that is too long to fetch."""
    if (length := card.counts.rows_listed(position)) <= card.rows.MOST_LISTED:
        return None
    cause = f"The action list has {length:,} rows, and at most {card.rows.MOST_LISTED:,} are fetched from an engine."
    return InputError(cause, "Choose a shorter list, or select the rows by their score in the engine itself.")


def listed_rows(card: Scorecard, position: int, columns: list[str]) -> pd.DataFrame:
    """Rank the rows on a list, with the file's `columns`. Rows with equal scores share a rank."""
    if refusal := why_no_list(card, position):
        raise refusal
    scores, lines, cells = card.rows.listed(position, columns)
    rising = scores if card.lower_is_likelier else -scores
    added = pd.DataFrame({"rank": np.searchsorted(rising, rising) + 1})
    if lines is not None:
        added["line in file"] = lines
    if (trained_rate := card.population.trained_rate) and card.chances is not None:
        own = replace(card.counts, scores=scores + 0.0)
        added["corrected chance"] = as_chances(own, trained_rate) if len(scores) else scores
    return pd.concat([added, cells], axis=1)
