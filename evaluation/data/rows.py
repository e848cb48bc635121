"""Which rows of the table each model is judged on, whatever the task."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..findings import Finding
from ..roles import notes
from ..roles.finder import RoleFinder
from ..roles.groups import MAX_MODELS
from ..tables import Table
from ..tables.phrases import counted, quoted
from .clustering import Clustering, find_clustering, numbered
from .dating import read_dates
from .group_values import Stack, read_split, read_stacks, read_weights
from .left_out import OUTCOME_UNKNOWN, WAITING, Faults
from .predictions import LeftOut, Model, Predictions, UsableRows
from .timeline import Timeline
from .values import RowValues


@dataclass(frozen=True, eq=False)
class RowSelector:
    """What is true of each row of the table, whichever model scored it."""

    weights: Floats | None
    unseen: Bools
    faults: Faults
    stacks: tuple[Stack, ...]
    findings: tuple[Finding, ...]
    clustering: Clustering | None = None
    repeats: Floats | None = None  # as in UsableRows
    timeline: Timeline | None = None

    def models(self, actual: Bools | Floats, columns: Mapping[str, RowValues]) -> list[Model]:
        """A model for each column of predictions in each stack. `actual` has an entry for every row."""
        return [self.model(name, stack, actual, columns[column]) for name, stack, column in self.each_model([*columns])]

    def each_model(self, columns: Sequence[str]) -> Iterator[tuple[str, Stack, str]]:
        """The name, the rows and the column of each model."""
        for name, place, column in model_names([stack.name for stack in self.stacks], columns):
            yield name, self.stacks[place], column

    def model(
        self, name: str, stack: Stack, actual: Bools | Floats, read: RowValues, queries: Ints | None = None
    ) -> Model:
        faults = dict(sorted((self.faults | read.faults).items(), key=lambda fault: fault[0] in WAITING))
        usable = np.full_like(self.unseen, len(stack.rows) == len(self.unseen))
        if not usable.all():
            usable[stack.rows] = True
        usable, left_out = select(name, usable, self.unseen, faults, self.weights, self.repeats)
        is_judged, trained = usable & self.unseen, np.flatnonzero(usable & ~self.unseen)
        positions = stack.rows if len(stack.rows) == len(usable) else np.arange(len(usable))
        every = UsableRows(positions, actual, read.values, self.weights, read.chances, read.confidence, queries)
        every = replace(every, repeats=self.repeats)
        has_repeats = self.clustering is not None and self.clustering.shares is not None
        made = partial(Model, name, labels_only=read.labels_only, has_repeats=has_repeats, timeline=self.timeline)
        if is_judged.all():  # the usual case, in which nothing need be copied
            return made(self._clustered(every), pair_keys=stack.pair_keys)
        judged = self._clustered(every.only(np.flatnonzero(is_judged)))
        training = self._clustered(every.only(trained)) if len(trained) else None
        pair_keys = None if stack.pair_keys is None else stack.pair_keys[is_judged[stack.rows]]
        pending = _pending(every, left_out, faults)
        left_out, waiting = apart_from_waiting(left_out)
        pending = pending and self._clustered(pending)
        return made(judged, left_out, training, pair_keys=pair_keys, pending=pending, waiting=waiting)

    def _clustered(self, rows: UsableRows) -> UsableRows:
        if self.clustering is None:
            return rows
        codes = self.clustering.codes[rows.positions]
        return replace(rows, clusters=numbered(codes, (rows.predicted, rows.actual), rows.repeats))


def model_names(stacks: Sequence[str], columns: Sequence[str]) -> Iterator[tuple[str, int, str]]:
    """Name each model, with its place among the stacks and its column."""
    if len(stacks) * len(columns) > MAX_MODELS:
        cause = f"The table holds {len(stacks) * len(columns):,} models, and the limit is {MAX_MODELS}."
        raise InputError(cause, "Which score should be judged?", setting="score", choices=columns)
    for (place, stack), column in product(enumerate(stacks), columns):
        yield f"{stack}: {column}" if stack and len(columns) > 1 else stack or column, place, column


def select(
    name: str, own: Bools, unseen: Bools, faults: Faults, weights: Floats | None, repeats: Floats | None = None
) -> tuple[Bools, tuple[LeftOut, ...]]:
    """Find which of a model's `own` rows are usable, and leave out each other unseen one for its first fault.

    An entry stands for `repeats` rows: a counted line does, and so does each kind of row in an engine.
    """
    usable, left_out = own.copy(), []
    for code, faulty in faults.items():
        if len(at := np.flatnonzero(faulty & usable & unseen)):
            left_out.append(LeftOut(code, len(at) if repeats is None else int(repeats[at].sum()), at))
        usable &= ~faulty
    if not np.any(unseen if weights is None else unseen & (weights > 0), where=usable):
        why = "; ".join(f"on {counted(each.row_count, 'row')} {each.reason}" for each in left_out)
        raise InputError(
            f"No rows are left to judge {quoted(name)} by: {why or 'all are training rows or have a weight of 0'}.",
            "Check that the right columns were chosen, and that the same rows have both an outcome and a score.",
        )
    return usable, tuple(left_out)


def apart_from_waiting(left_out: Sequence[LeftOut]) -> tuple[tuple[LeftOut, ...], tuple[LeftOut, ...]]:
    waiting = tuple(each for each in left_out if each.code in WAITING)
    return tuple(each for each in left_out if each not in waiting), waiting


def read_holdout(table: Table, split: str) -> tuple[Bools, Faults, list[Finding]]:
    """Find the rows to set aside as training. None is, unless some are marked as unseen."""
    training, unseen = read_split(table, split)
    if not unseen.any():
        return np.zeros_like(training), {}, [notes.only_training_rows(split)]
    return training, {"split_unmarked": ~training & ~unseen}, []


def _positions(left_out: Iterable[LeftOut]) -> Ints:
    return np.concatenate([np.arange(0), *(each.positions for each in left_out if each.positions is not None)])


def _pending(every: UsableRows, left_out: Sequence[LeftOut], faults: Faults) -> UsableRows | None:
    unjudged = {*OUTCOME_UNKNOWN, *WAITING}
    at = np.sort(_positions(each for each in left_out if each.code in unjudged))
    for code, faulty in faults.items():
        at = at if code in unjudged else at[~faulty[at]]
    return replace(every.only(at), actual=np.full(len(at), np.nan)) if len(at) else None


def read_rows(finder: RoleFinder, outcomes: Ints | Floats, faults: Faults, queries: Ints | None = None) -> RowSelector:
    """Read the weights, split, stacks and clusters. `outcomes` are numbers, or codes with unknown ones below 0."""
    table, group = finder.table, {role: reason.value for role, reason in finder.groups.items()}
    faults = ({"outcome_unmatched": finder.joined.unmatched} if finder.joined else {}) | faults
    weights, unseen = None, np.ones(table.row_count, np.bool_)
    findings: list[Finding] = []
    if "weight" in group:
        weights = read_weights(table, group["weight"])
        faults["weight_unusable"] = ~np.isfinite(weights)
    if table.repeats is not None:
        weights = table.repeats * (1 if weights is None else weights)
    if "split" in group:
        training, unmarked, findings = read_holdout(table, group["split"])
        unseen, faults = ~training, faults | unmarked
    every_row = np.arange(table.row_count)
    stacks = [Stack("", every_row, every_row)]
    if "model_column" in group:
        codes = pd.factorize(outcomes)[0] if outcomes.dtype.kind == "f" else outcomes
        if table.repeats is not None:  # two models' lines are the same rows only if they are as many
            codes = np.where(codes < 0, -1, pd.factorize(table.repeats * (int(codes.max()) + 1) + codes)[0])
        stacks = read_stacks(table, group["model_column"], group.get("id"), codes.astype(np.int64))
        findings += notes.rows_of_no_model(table, group["model_column"])
    parts = np.full(table.row_count, -1)
    for place, stack in enumerate(stacks):
        parts[stack.rows if len(stack.rows) < len(parts) else slice(None)] = place
    parts[~unseen] = -1
    if clustering := find_clustering(finder, outcomes, parts, queries):
        finder.groups["cluster"] = clustering.reason
        if clustering.shares is not None:
            weights = clustering.shares * (1 if weights is None else weights)
    timeline, faults = read_dates(finder, unseen, faults, queries)
    return RowSelector(weights, unseen, faults, tuple(stacks), tuple(findings), clustering, table.repeats, timeline)


def left_out_rows(predictions: Predictions, model: Model) -> pd.DataFrame:
    """The line number, the reason and the original cells of each row left out, in the order of the file."""
    table, groups = predictions.table, model.left_out
    positions = _positions(groups)
    reasons = np.repeat([group.reason for group in groups], [len(_positions([group])) for group in groups])
    places, order = np.unique(table.written_places(positions), return_index=True)
    frame = table.as_written.cells(places)
    for name, values in (("reason", reasons[order].astype(str)), ("line", table.as_written.line_numbers(places))):
        while name in frame.columns:
            name = f"left-out {name}"
        frame.insert(0, name, values)
    return frame
