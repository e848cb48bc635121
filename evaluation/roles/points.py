"""A scorecard's points, and its bands. Points are as often a game's or a loyalty scheme's."""

from collections.abc import Sequence

from ..tables import Table, names
from ..tables.counted import CountedTable
from ..tables.names import words
from ..tables.spans import Span, read_spans
from .declared import Reason
from .finder import RoleFinder

_POINTS = words("points pts")
_OF_POINTS = _POINTS | names.SCORE_WORDS | words("total final credit application model new old current")
_SCORECARDS = _POINTS | words("scorecard fico vantage bureau credit")
_BANDS = words("band bands bin bucket range interval")
_GOING_BAD = words("bad bads default defaults defaulted defaulters delinquent arrears chargeoff ausfall impago")
_MOST_BANDS = 200


def is_named_as_points(name: str) -> bool:
    return bool(words(name) & _POINTS) and words(name) <= _OF_POINTS


def may_be_safer_when_higher(score: str, outcome: str) -> bool:
    """Whether the names are those of a scorecard, on which it is usual for the best rows to score the most."""
    return bool(words(score) & _SCORECARDS or words(outcome) & _GOING_BAD)


def scorecards(table: Table, free: Sequence[str], outcome: str) -> list[Reason]:
    """Find the scores of a table that has none plainly named: its bands, or points beside loans that went bad."""
    if isinstance(table, CountedTable) and table.band_column:
        return [Reason("score", table.band_column, "It holds bands of score, each of which was read as one number.")]
    columns = map(table.sample.column, filter(is_named_as_points, free) if words(outcome) & _GOING_BAD else ())
    why = "It holds points, and the outcome is one that a scorecard predicts."
    return [Reason("score", each.name, why) for each in columns if each.kind == "number" and len(each.categories) > 2]


def written_bands(finder: RoleFinder) -> tuple[str, dict[str, Span]] | None:
    """Find the one column of a table of bands that gives its scores as text, such as "600–649"."""
    table, scoring = finder.table, names.SCORING_WORDS | _SCORECARDS
    if not finder.scores and any(table.column(name).kind == "number" for name in finder.outputs.named):
        return None
    found = {}
    for name in finder.scores or (each for each in table.columns if words(each) & scoring or words(each) <= _BANDS):
        column = table.column(name)
        if column.kind != "number" and len(labels := list(column.labels().cat.categories)) <= _MOST_BANDS:
            found[name] = read_spans(labels)
    usable = [(name, spans) for name, spans in found.items() if spans]
    return usable[0] if len(usable) == 1 else None
