"""The predictions of a known outcome, when no name says which they are."""

from ..tables import names
from ..tables.names import plain, words
from ..tables.phrases import quoted
from . import relations, signals
from .declared import Reason
from .finder import RoleFinder


def find_partners(finder: RoleFinder, actual: str, role: str) -> list[Reason]:
    """Find the columns that form a pair with the outcome. Each is a guess, unless nothing else could be meant."""
    sample = finder.table.sample
    outcome = sample.column(actual)
    free = [name for name in finder.unclaimed(actual) if not signals.counts_rows(finder.table, name)]
    columns = [sample.column(name) for name in free if not words(name) & names.DERIVED_WORDS]
    for column in columns:
        if plain(column.name) not in names.ANSWER_NAMES or not signals.names_the_truth(actual):
            continue
        if relations.share_labels(outcome, column) or (role == "score" and relations.on_one_scale(outcome, column)):
            return [Reason(role, column.name, f"Beside {quoted(actual)}, some tools give the prediction this name.")]
    pairs = [column for column in columns if relations.is_pair(outcome, column)]
    why = "It has the outcome's labels." if role == "predicted" else "It is on the outcome's scale, and moves with it."
    is_sure = bool(finder.actual) and len(pairs) == 1 and (len(free) == 1 or not relations.has_common_labels(outcome))
    return [finder.reason(role, column.name, why, is_sure) for column in pairs]
