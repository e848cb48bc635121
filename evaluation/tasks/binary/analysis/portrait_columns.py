"""The columns that can say what kind of row is on a list. Where they are many or costly, a sample picks them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....data import Predictions, read_predictions
from ....data.array_rows import ArrayRows
from ....data.grouping import MOST_GROUPS, REST, grouping
from ....data.row_source import RowSource, Values
from ....data.screening import drawn, is_long
from ....errors import InputError
from ....stats.counts import Counts
from ....stats.from_the_score import follows_the_score
from ....stats.hindsight import settles_the_outcome
from ....stats.population import Population
from ....stats.segments import Bands
from ....stats.traits import depths_of, promise
from ....tables import names
from ....tables.cells import sample_positions
from ..scorecard import Scorecard

_MOST_COLUMNS, _MOST_COSTLY_COLUMNS = 24, 10
_MOST_CELLS_SAMPLED, _FEWEST_ROWS_SAMPLED = 600_000, 2_000
_OF_A_SCORE = names.SCORING_WORDS | {"expected", "risk", "model", "confidence", "uncertainty", "entropy", "logit"}
# With another word these may be about anything, as "age band" is.
_ALONE_OF_A_SCORE = names.DERIVED_WORDS | names.RANK_WORDS | {"is", "in", "on", "the", "final"}
_ALONE_OF_A_SCORE |= {"tier", "grade", "rating", "priority", "quartile", "quintile", "ventile", "top", "list", "group"}
_ALONE_OF_A_SCORE |= {"flag", "flagged", "alert", "action", "decision", "selected", "listed", "targeted", "label"}


class Grouped(NamedTuple):
    names: list[str]
    codes: Values
    counts: dict[str, Counts]

    @classmethod
    def of(cls, rows: RowSource, column: str) -> "Grouped":
        groups, codes = grouping(rows.columns, column)
        counted = sorted(rows.counts_by(codes).items())
        return cls(groups, codes, {groups[code]: counts.scaled(*rows.by_score.factors) for code, counts in counted})


class Described(NamedTuple):
    columns: Mapping[str, Grouped]
    looked_at: int  # with those that a sample showed to be of no use
    tests: int  # one for each group of those
    set_aside: tuple[str, ...]  # as made from a score or the outcome


@contextmanager
def _unless_doubtful() -> Iterator[None]:
    """Nobody asked for the column, so its cells must not stop the page. An engine's own failure still does."""
    try:
        yield
    except InputError as error:
        if error.setting not in ("segment", "decimal", "date_order"):
            raise


def described(
    predictions: Predictions, card: Scorecard, rivals: Sequence[Scorecard], wanted: Sequence[str]
) -> Described:
    is_costly, is_by_score = is_long(predictions.table) or not card.rows.IS_FREE_TO_SCAN, card.as_scored is card
    samples = _samples(predictions, [card.as_scored, *rivals], wanted)
    promises, tests = _promises(samples[0], wanted) if samples else (dict.fromkeys(wanted, 1.0), 4 * len(wanted))
    is_sampled = not samples or samples[0].by_score.counts.row_count < card.counts.row_count
    found: dict[str, Grouped] = {}
    set_aside: set[str] = set()
    for name in sorted(promises, key=lambda name: -promises[name]):
        is_full = len(found) == (_MOST_COSTLY_COLUMNS if is_costly else _MOST_COLUMNS)
        if is_full or (is_costly and is_sampled and is_by_score and promises[name] <= 0):
            break
        with _unless_doubtful():
            if any(_is_from_results(name, rows, Grouped.of(rows, name)) for rows in samples):
                set_aside.add(name)
                continue
            grouped = Grouped.of(card.rows, name)
            # A sample may hold too few cases to tell.
            if is_sampled and _is_from_results(name, card.rows, grouped, is_by_score):
                set_aside.add(name)
            else:
                found[name] = grouped
    in_order = {name: found[name] for name in wanted if name in found}
    return Described(in_order, len(promises) - len(set_aside), tests, tuple(filter(set_aside.__contains__, wanted)))


def _is_from_results(name: str, rows: RowSource, grouped: Grouped, is_by_score: bool = True) -> bool:
    whole, said = rows.by_score.counts, {word for word in names.words(name) if not word.isdigit()}
    if whole.has_both_classes and settles_the_outcome(Bands.of(whole, grouped.counts)):
        return True
    is_named_so = bool(said and (said & _OF_A_SCORE or said <= _ALONE_OF_A_SCORE))
    return is_by_score and follows_the_score(whole, grouped.counts.values(), is_named_so)


def _samples(predictions: Predictions, cards: Sequence[Scorecard], columns: Sequence[str]) -> list[ArrayRows]:
    """The same few rows as each model scored them, in memory. None if an engine's sample cannot be read alone."""
    table, models = predictions.table, [card.model for card in cards]
    if not cards[0].rows.IS_FREE_TO_SCAN:
        try:
            found = read_predictions(table.as_written, predictions.roles)
            table, models = found.table, [found.model(card.name) for card in cards]
        except InputError:
            return []
    judged = [model.judged.with_weight() for model in models]
    places = drawn(judged[0].scores, judged[0].is_case)
    places = places[sample_positions(len(places), max(_MOST_CELLS_SAMPLED // len(columns), _FEWEST_ROWS_SAMPLED))]
    if len(places) < len(judged[0].positions):
        positions = np.unique(judged[0].positions[places])
        judged = [rows.only(np.flatnonzero(np.isin(rows.positions, positions, kind="table"))) for rows in judged]
        judged = [replace(rows, positions=np.searchsorted(positions, rows.positions)) for rows in judged]
        table = table.excerpt(positions, columns)

    def population(card: Scorecard, cases: int, rows: int) -> Population:
        """Cases were drawn more often than the others."""
        return Population(card.counts.base_rate if 0 < cases < rows and card.counts.has_both_classes else None)

    return [
        ArrayRows(
            rows,
            table=table,
            lower_is_likelier=card.lower_is_likelier,
            population=population(card, int(rows.is_case.sum()), len(rows.positions)),
        )
        for card, rows in zip(cards, judged, strict=True)
        if len(rows.positions)
    ]


def _promises(sample: ArrayRows, columns: Sequence[str]) -> tuple[dict[str, float], int]:
    """How large a gap each column that forms groups is likely to show, and how many groups they have to test."""
    rows, (counts, factors, _) = sample.selected, sample.by_score
    depths = depths_of(counts, rows.scores)
    weights = np.where(rows.is_case, *factors) * (1 if rows.weights is None else rows.weights)
    promises, tests = {}, 0
    for name in columns:
        with _unless_doubtful():
            seen = sample.columns.table.sample.column(name)
            if seen.is_prose and seen.values.nunique() > MOST_GROUPS:
                continue  # free text describes no kind of row, and is slow to read whole
            groups, codes = grouping(sample.columns, name)
            if (present := int(np.count_nonzero(np.bincount(codes)))) > 1:
                is_kind = np.array([group != REST for group in groups])
                promises[name] = promise(codes, is_kind, depths, rows.is_case, weights)
                tests += 1 if present == 2 else present
    return promises, tests
