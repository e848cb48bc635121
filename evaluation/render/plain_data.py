"""A profile, and the result of resampling, as JSON and as text."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..features.dataset.dataset import to_date
from ..features.profiling import columns, going_together, soundness
from ..features.profiling.profile import ColumnProfile, Profile
from ..features.profiling.sections import ProfileView
from ..features.resampling import rebalancing
from ..features.resampling.lab import Lab
from ..features.resampling.sections import ResampledView
from ..findings import Finding
from ..stats.resampling.methods import Resampled
from ..text.labels import short_name
from .plain import for_terminal

_IN_THE_TABLE = ("mode", "mean", "median", "min", "max", "std", "skewness", "kurtosis")


def profile_data(profile: Profile) -> dict[str, Any]:
    return {
        "rows": profile.rows,
        "duplicates": len(profile.duplicates),
        "summary": ProfileView(profile.dataset, profile=profile).sentences(),
        "findings": [asdict(finding) for finding in soundness.findings(profile)],
        "method": columns.HOW_MEASURED,
        "columns": [_column_data(column) for column in profile.columns.values()],
        "outcome_links": [
            {"column": column.name, "strength": link.strength, "gives_away": link.gives_away}
            for column, link in profile.outcome_links
        ],
        "pairs": [
            {"columns": [pair.first, pair.second], "spearman" if pair.is_signed else "cramers_v": pair.value}
            for pair in profile.pairs
        ],
    }


def _column_data(column: ColumnProfile) -> dict[str, Any]:
    variable = column.variable
    data: dict[str, Any] = {"name": column.name, "kind": variable.kind}
    data |= {"missing": column.missing, "distinct": column.distinct}
    for statistic in columns.STATISTICS:
        value = getattr(column.summary, statistic.field, None) if columns.applies(statistic, variable) else None
        if value is not None and statistic.is_a_value and variable.kind != "number":
            value = (
                variable.labels[int(value)] if variable.is_labelled else str(to_date(value)).removesuffix("T00:00:00")
            )
        data[statistic.field] = value
    return data | {"outliers": column.outliers if column.fences else None, "shape": columns.shape(column)}


def profile_text(profile: Profile) -> str:
    view = ProfileView(profile.dataset, profile=profile)
    shown = [statistic for statistic in columns.STATISTICS if statistic.field in _IN_THE_TABLE]

    def row(column: ColumnProfile) -> list[str]:
        readings = columns.overview_cells(shown, column)
        readings = [short_name(each, 16) for each in readings] if column.variable.is_labelled else readings
        return [short_name(column.name, 28, profile.columns), column.variable.kind, *readings]

    rows = list(map(row, profile.columns.values()))
    header = ["column", "kind", "blanks", "distinct", "outliers", *(statistic.brief for statistic in shown)]
    links = [f"{going_together.contrast(column, link, view.naming)}." for column, link in profile.outcome_links[:3]]
    return _text(
        view.sentences(),
        _finding_lines(soundness.findings(profile)),
        _table([header, *rows]),
        textwrap.wrap(view.how_measured, 110),
        links + ([f"{going_together.closest(profile)}."] if profile.pairs else []),
    )


def resample_data(lab: Lab, result: Resampled, about_the_files: Sequence[Finding]) -> dict[str, Any]:
    view = ResampledView(lab.dataset, lab=lab, result=result)
    return {
        "method": result.recipe.method,
        "features": [feature.name for feature in lab.features],
        "categorical": [feature.name for feature in lab.features if feature.is_labelled],
        "before": _rows_by_class(lab, lab.training.positions),
        "after": _rows_by_class(lab, lab.training.positions[result.sources]),
        "holdout": _rows_by_class(lab, lab.test.positions),
        "summary": [
            rebalancing.what_it_does(result.recipe, view.naming),
            f"{rebalancing.what_it_did(result, view.naming)}.",
            rebalancing.how_set_aside(lab),
        ],
        "findings": [asdict(finding) for finding in (*view.findings, *view.distortions, *about_the_files)],
    }


def _rows_by_class(lab: Lab, positions: Ints) -> dict[str, int]:
    outcome = lab.dataset.require_outcome()
    cases = int(outcome.is_case[positions].sum())
    if len(outcome.classes) == 2:
        return {name: cases if name == outcome.positive else len(positions) - cases for name in outcome.classes}
    labels: pd.Series = lab.dataset.table.column(outcome.actual).labels()
    rows = np.bincount(labels.cat.codes.to_numpy()[positions], minlength=len(labels.cat.categories))
    return {name: int(each) for name, each in zip(labels.cat.categories, rows, strict=True) if name in outcome.classes}


def resample_text(data: dict[str, Any]) -> str:
    parts = ("before", "after", "holdout")
    rows = [[name, *(f"{data[part][name]:,}" for part in parts)] for name in data["before"]]
    return _text(
        data["summary"],
        _table([["outcome", "before", "after", "test rows"], *rows]),
        _finding_lines([Finding(**finding) for finding in data["findings"]]),
        [
            f"Resampled training rows: {data['files']['resampled']}",
            f"Untouched rows: {data['files']['untouched']}",
        ],
    )


def _finding_lines(findings: Sequence[Finding]) -> list[str]:
    return [f"{finding.severity.capitalize()}: {finding.message}" for finding in findings]


def _table(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, cells)) for cells in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip() for name, *cells in rows]


def _text(*paragraphs: list[str]) -> str:
    return "\n\n".join(
        "\n".join(for_terminal(" ".join(line.splitlines())) for line in lines) for lines in paragraphs if lines
    )
