"""Each model's rows as a query, with the whole table's count of those judged, trained on and left out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import ibis
import numpy as np

from ..errors import InputError
from ..findings import Finding, most_severe_first
from ..reading import LeftOut, Model, Predictions, Roles, UsableRows, notes
from ..reading.group_values import read_split
from ..reading.limits import MAX_MODELS
from ..reading.phrases import counted, listed, quoted
from ..reading.values import class_faults
from . import levels
from .cells import spellings_of
from .columns import Expr
from .engine import Sample
from .levels import Levels
from .pooling import TOLERANCE
from .roles import Settled, settle
from .scores import Fault, scores_of

# Findings that depend on which rows were read. The whole table's take their place.
_ABOUT_ROWS = {"stray_labels", "merged_labels", "one_against_rest", "unreadable_scores", "rows_without_model"}
_ABOUT_ROWS |= {"only_training_rows"}
_NONE: Any = np.arange(0)


@dataclass(frozen=True, eq=False)
class _Counted(UsableRows):
    row_count: int = 0


@dataclass(frozen=True, eq=False)
class _CountedOut(LeftOut):
    row_count: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class EngineModel(Model):
    """Its arrays are empty. The queries have the table's columns, `is_case`, any `weight`, and every score."""

    sample: Sample
    unseen: Levels
    trained: Levels | None = None
    stack: str = ""  # models in the same stack are side by side
    id: str | None = None


@dataclass(frozen=True, eq=False)
class EnginePredictions(Predictions):
    """Its table is a sample."""


def read_in_engine(sample: Sample, roles: Roles) -> Predictions:
    settled = settle(sample, roles)
    found, outcome, classes = settled.on_sample, settled.outcome, settled.classes
    findings = [each for each in found.findings if each.code not in _ABOUT_ROWS]
    findings += [*notes.about_guesses(found.reasons), *_about_classes(settled)]
    faults: list[Fault] = [(reason, outcome.where(rows)) for reason, rows in class_faults(classes)]
    added = {"is_case": outcome.where(classes.rows_of(found.positive)), "is_training": ibis.literal(False)}
    if (weight := settled.weight) is not None:
        added["weight"] = weight
        faults.append(("weight_unusable", weight.isnull()))
    if name := found.roles.split:
        split = spellings_of(sample, name, sample.engine.rows, "split")
        training, unseen = read_split(split.stand_in, name)
        if unseen.any():
            added["is_training"] = split.where(training)
            faults.append(("split_unmarked", split.where(~training & ~unseen)))
        else:
            findings.append(notes.only_training_rows(name))
    stacks, added["stack"] = _stacks(sample, found.roles.model_column, findings)
    scores = scores_of(sample, settled)
    if len(stacks) * len(scores) > MAX_MODELS:
        cause = f"The table holds {len(stacks) * len(scores):,} models, and the limit is {MAX_MODELS}."
        raise InputError(cause, "Which score should be judged?", setting="score", choices=list(scores))
    reasons = []
    for place, score in enumerate(scores.values()):
        why, faulty = zip(*faults, *score.faults, strict=True)
        reasons.append(why)
        numbered = [(rows, number) for number, rows in enumerate(faulty)]
        added[f"fault{place}"] = ibis.cases(*numbered, else_=-1).cast("int32")
        added[f"score{place}"] = score.value
    rows = sample.engine.rows.mutate(**added)
    models = []
    for number, stack in enumerate(stacks):
        for place, column in enumerate(scores):
            name = f"{stack}: {column}" if stack and len(scores) > 1 else stack or column
            models.append(replace(_model(sample, found.roles, rows, number, place, reasons[place], name), stack=stack))
    findings += _about_counting(sample, models)
    whole = replace(found, table=sample, models=tuple(models), findings=most_severe_first(findings))
    return EnginePredictions(**vars(whole))


def _stacks(sample: Sample, name: str | None, findings: list[Finding]) -> tuple[list[str], Expr]:
    """The names of stacked models, and each row's place among them."""
    if not name:
        return [""], ibis.literal(0)
    spellings = spellings_of(sample, name, sample.engine.rows, "model_column")
    labels = spellings.column.labels()
    if blank := int(spellings.rows[labels.isna()].sum()):
        message = f"The model column {quoted(name)} is blank on {counted(blank, 'row')}, which were left out."
        findings.append(Finding("rows_without_model", "warning", message))
    names = list(labels.cat.categories)
    places = [(spellings.where((labels == each).to_numpy(bool)), place) for place, each in enumerate(names)]
    return names, ibis.cases(*places, else_=-1)


def _model(
    sample: Sample, roles: Roles, rows: Expr, stack: int, place: int, why: tuple[str, ...], name: str
) -> EngineModel:
    score, fault = f"score{place}", f"fault{place}"
    census = _census(sample, rows, score, fault)
    own = {(each["is_training"], each[fault]): each for each in census if each["stack"] == stack}
    left_out = tuple(
        _CountedOut(reason, _NONE, own[False, number]["rows"])
        for number, reason in enumerate(why)
        if (False, number) in own
    )

    def part(is_training: bool) -> tuple[UsableRows, Levels | None]:
        seen = own.get((is_training, -1), {"rows": 0, "heavy": 0})
        chosen = rows.filter(rows.stack == stack, rows.is_training == is_training, rows[fault] == -1)
        chosen = chosen.filter(chosen.weight > 0) if "weight" in rows.columns else chosen
        counted_rows = _Counted(_NONE, _NONE, _NONE, row_count=seen["rows"])
        if not seen["heavy"]:
            return counted_rows, None
        span = (seen["low"], seen["high"]) if seen["different"] > levels.MOST_LEVELS else None
        return counted_rows, Levels.over(sample.engine, chosen, score, span, seen["heavy"])

    (judged, unseen), (training, trained) = part(False), part(True)
    if unseen is None:
        lost = "; ".join(f"on {counted(each.row_count, 'row')} {each.reason}" for each in left_out)
        cause = f"No rows are left to judge {quoted(name)} by: {lost or 'all are training rows or have a weight of 0'}."
        raise InputError(cause, "Check that the right columns were chosen.")
    return EngineModel(
        *(name, judged, left_out, training if training.row_count else None, not roles.score),
        is_pooled=unseen.is_pooled,
        sample=sample,
        unseen=unseen,
        trained=trained,
        id=sample.key(roles.id) if roles.id else None,
    )


def _census(sample: Sample, rows: Expr, score: str, fault: str) -> list[dict[str, Any]]:
    weight = rows.weight if "weight" in rows.columns else ibis.literal(1)
    scores = (weight > 0).ifelse(rows[score], None)
    query = rows.group_by("stack", "is_training", fault).aggregate(
        rows=rows.count(),
        heavy=rows.count(where=weight > 0).fill_null(0),
        low=scores.min(),
        high=scores.max(),
        different=scores.approx_nunique(),
    )
    census: list[dict[str, Any]] = sample.engine.fetch(query).to_pylist()
    if sum(each["rows"] for each in census) != sample.whole_row_count:
        raise sample.engine.changed()
    return census


def _about_classes(settled: Settled) -> Iterator[Finding]:
    found, classes = settled.on_sample, settled.classes
    if classes.strays:
        message = (
            f"Besides {listed(classes.names)}, the outcome column {quoted(found.actual)} holds "
            f"{listed(classes.strays, 6)}. Those rows were left out. Correct the table to bring them back."
        )
        yield Finding("stray_labels", "warning", message)
    yield from notes.about_classes(settled.outcome.stand_in, found.actual, replace(classes, strays=()), found.positive)


def _about_counting(sample: Sample, models: list[EngineModel]) -> Iterator[Finding]:
    unreadable = [each for model in models for each in model.left_out if each.code == "score_unreadable"]
    if unreadable:
        message = "Some scores are not numbers. Correct the table to bring back the rows left out."
        yield Finding("unreadable_scores", "warning", message)
    if any(model.is_pooled for model in models):
        message = (
            f"There are too many different scores to bring back from {sample.engine.kind}, so neighbours were pooled. "
            "The counts at every cut-off offered are exact, and AUC, average precision, KS, log loss and Brier "
            f"are within {TOLERANCE:.4f} of their exact values."
        )
        yield Finding("scores_pooled", "note", message)
    if len({model.stack for model in models}) > 1 and not models[0].id:
        message = (
            "Rows in an engine have no order, so models that stand one under the other cannot be compared "
            "without a column of ids. Add one, or choose it as the id."
        )
        yield Finding("comparison_unavailable", "note", message)
