"""Which rows of the table each model is judged on, whatever the task."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..findings import Finding
from . import notes
from .declared import Reason
from .group_values import Stack, read_split, read_stacks, read_weights
from .left_out import OUTCOME_UNKNOWN, Fault
from .limits import MAX_MODELS
from .phrases import counted, quoted
from .predictions import LeftOut, Model, Predictions, UsableRows
from .table import Table
from .values import Scores


@dataclass(frozen=True, eq=False)
class Rows:
    """What is true of each row of the table, whichever model scored it."""

    weights: Floats | None
    unseen: Bools
    faults: tuple[Fault, ...]
    stacks: tuple[Stack, ...]
    findings: tuple[Finding, ...]

    def models(self, actual: Bools | Floats, columns: Mapping[str, Scores]) -> list[Model]:
        """A model for each column of predictions in each stack. `actual` has an entry for every row."""
        return [self.model(name, stack, actual, columns[column]) for name, stack, column in self.each_model([*columns])]

    def each_model(self, columns: Sequence[str]) -> Iterator[tuple[str, Stack, str]]:
        """The name, the rows and the column of each model."""
        if len(self.stacks) * len(columns) > MAX_MODELS:
            cause = f"The table holds {len(self.stacks) * len(columns):,} models, and the limit is {MAX_MODELS}."
            raise InputError(cause, "Which score should be judged?", setting="score", choices=columns)
        for stack in self.stacks:
            for column in columns:
                name = f"{stack.name}: {column}" if stack.name and len(columns) > 1 else stack.name or column
                yield name, stack, column

    def model(
        self, name: str, stack: Stack, actual: Bools | Floats, read: Scores, queries: Ints | None = None
    ) -> Model:
        faults = (*self.faults, *read.faults)
        usable = np.full_like(self.unseen, len(stack.rows) == len(self.unseen))
        if not usable.all():
            usable[stack.rows] = True
        left_out = []
        for code, faulty in faults:
            if len(positions := np.flatnonzero(faulty & usable & self.unseen)):
                left_out.append(LeftOut(code, positions))
            usable &= ~faulty
        is_whole = usable.all() and self.unseen.all()  # the usual case, in which nothing need be copied
        judged = stack.rows if is_whole else np.flatnonzero(usable & self.unseen)
        if not len(judged) or (self.weights is not None and not self.weights[judged].any()):
            why = "; ".join(f"on {counted(len(group.positions), 'row')} {group.reason}" for group in left_out)
            why = why or "all are training rows or have a weight of 0"
            raise InputError(
                f"No rows are left to judge {quoted(name)} by: {why}.",
                "Check that the right columns were chosen, and that the same rows have both an outcome and a score.",
            )
        trained = np.flatnonzero(usable & ~self.unseen)
        pair_keys = stack.pair_keys
        if pair_keys is not None and not is_whole:
            pair_keys = pair_keys[(usable & self.unseen)[stack.rows]]
        every = UsableRows(judged, actual, read.values, self.weights, read.chances, read.confidence, queries)
        every = every if len(judged) == len(usable) else replace(every, positions=np.arange(len(usable)))
        return Model(
            name,
            every if len(judged) == len(usable) else every.only(judged),
            tuple(left_out),
            every.only(trained) if len(trained) else None,
            read.labels_only,
            pair_keys,
            pending=_pending(every, left_out, faults),
        )


def _pending(every: UsableRows, left_out: Sequence[LeftOut], faults: Sequence[Fault]) -> UsableRows | None:
    at = np.sort(np.concatenate([np.arange(0), *(each.positions for each in left_out if each.code in OUTCOME_UNKNOWN)]))
    for code, faulty in faults:
        at = at if code in OUTCOME_UNKNOWN else at[~faulty[at]]
    return replace(every.only(at), actual=np.full(len(at), np.nan)) if len(at) else None


def read_rows(
    table: Table,
    groups: Mapping[str, Reason],
    outcomes: Ints | Floats,
    faults: Sequence[Fault],
    unmatched: Bools | None,
) -> Rows:
    """`outcomes` are codes that are negative where unknown, or numbers. `faults` are the outcome's."""
    group = {role: reason.value for role, reason in groups.items()}
    faults = [*([] if unmatched is None else [("outcome_unmatched", unmatched)]), *faults]
    weights, unseen = None, np.ones(table.row_count, np.bool_)
    findings = []
    if "weight" in group:
        weights = read_weights(table, group["weight"])
        faults.append(("weight_unusable", ~np.isfinite(weights)))
    if "split" in group:
        training, marked_unseen = read_split(table, group["split"])
        if marked_unseen.any():
            faults.append(("split_unmarked", ~training & ~marked_unseen))
            unseen = ~training
        else:
            findings.append(notes.only_training_rows(group["split"]))
    every_row = np.arange(table.row_count)
    stacks = [Stack("", every_row, every_row)]
    if "model_column" in group:
        codes = pd.factorize(outcomes)[0] if outcomes.dtype.kind == "f" else outcomes
        stacks = read_stacks(table, group["model_column"], group.get("id"), codes.astype(np.int64))
        findings += notes.rows_of_no_model(table, group["model_column"])
    return Rows(weights, unseen, tuple(faults), tuple(stacks), tuple(findings))


def left_out_rows(predictions: Predictions, model: Model) -> pd.DataFrame:
    """The line number, the reason and the original cells of each row left out, in the order of the file."""
    positions = np.concatenate([np.arange(0), *(group.positions for group in model.left_out)])
    reasons = np.repeat([group.reason for group in model.left_out], [len(group.positions) for group in model.left_out])
    order = np.argsort(positions)
    table = predictions.table
    frame = table.cells(positions[order])
    for name, values in (("reason", reasons[order].astype(str)), ("line", table.line_numbers(positions[order]))):
        while name in frame.columns:
            name = f"left-out {name}"
        frame.insert(0, name, values)
    return frame
