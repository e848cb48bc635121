"""A file's results, as Python's own values, as files, and as a notebook's output."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack, cast

import pandas as pd

from ..data import Predictions
from ..engines.choosing import files_behind
from ..findings import Finding
from ..memo import Memo
from ..options import OPTIONS, Options, applying, saved
from ..options.checking import checked
from ..options.declared import READING_OPTIONS
from ..options.fitting import Fitting
from ..options.names import check_columns
from ..render import plain
from ..render.formats import format_for
from ..render.listed_rows import list_outputs
from ..render.writing import Inputs, Output, write_files
from ..stats.decision import Verdict
from ..tasks import approval_of, open_view, presentation_of, read_new, read_waiting, settings_after
from ..tasks.base.report_view import ReportView
from ..tasks.base.story import Story
from ..tasks.base.value_names import check_value_names
from .sources import Data, EngineTable, FilePath, read_data


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """One model's results. A figure that is undefined is None, and a table that does not apply is empty."""

    _view: ReportView
    _options: Options
    _inputs: Inputs

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self._view.own_data()

    @property
    def task(self) -> str:
        return self._view.task

    @property
    def summary(self) -> list[str]:
        return self._view.sentences()

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self._view.all_findings

    @property
    def decision(self) -> dict[str, Any]:
        return self._view.decision_data() or {}

    @property
    def effect(self) -> dict[str, Any] | None:
        """What acting changed, if the file holds a trial."""
        return self._view.data().get("effect") if self._view.predictions.arms else None

    @property
    def verdict(self) -> Verdict | None:
        return self._view.verdict

    @property
    def metrics(self) -> dict[str, float | None]:
        return dict(self._data.get("metrics", {}))

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        return {key: (low, high) for key, (low, high) in self._data.get("intervals", {}).items()}

    @property
    def threshold(self) -> float | None:
        return self._data.get("threshold")

    @property
    def confusion(self) -> dict[str, Any]:
        return dict(self._data.get("confusion", {}))

    @property
    def value(self) -> dict[str, Any] | None:
        return self._data.get("value")

    @property
    def deciles(self) -> pd.DataFrame:
        return pd.DataFrame(self._data.get("deciles"))

    @property
    def buckets(self) -> pd.DataFrame:
        return pd.DataFrame(self._data.get("buckets"))

    @property
    def bands(self) -> pd.DataFrame:
        return pd.DataFrame(self._data.get("bands"))

    @property
    def today(self) -> dict[str, Any] | None:
        return self._data.get("today")

    @property
    def unseen(self) -> dict[str, Any] | None:
        return self._data.get("unseen")

    @property
    def segments(self) -> pd.DataFrame:
        return pd.json_normalize(self._data.get("segments", []))

    @property
    def gaps(self) -> pd.DataFrame:
        columns = self._data.get("gaps", [])
        return pd.json_normalize(
            [
                {"column": each["column"], "reference": each["reference"], **group}
                for each in columns
                for group in each["groups"]
            ]
        )

    @property
    def periods(self) -> pd.DataFrame:
        return pd.json_normalize(self._data.get("periods", []))

    @property
    def folds(self) -> pd.DataFrame:
        """Each fold of cross-validation, with its rows and every measure."""
        each = (self._data.get("folds") or {}).get("each", [])
        return pd.DataFrame([{"fold": fold["fold"], "rows": fold["rows"], **fold["metrics"]} for fold in each])

    @property
    def across_folds(self) -> pd.DataFrame:
        """Each measure's mean over the folds, and its spread: `sd` is no range, and gives no standard error."""
        return pd.DataFrame.from_dict((self._data.get("folds") or {}).get("metrics", {}), orient="index")

    @property
    def series(self) -> pd.DataFrame:
        return pd.DataFrame(self._data.get("series"))

    @property
    def worst_misses(self) -> pd.DataFrame:
        return pd.DataFrame(self._data.get("worst_misses"))

    @property
    def changed(self) -> dict[str, Any] | None:
        """This file against the approved one, if the settings hold an approval that was given on another."""
        return self._data.get("changed")

    @property
    def models(self) -> dict[str, "Report"]:
        return {model.name: self.at(model=model.name) for model in self._view.predictions.models}

    def at(self, **options: Unpack[Options]) -> "Report":
        """The same file with some options changed, such as the cut-off or a cost. Nothing is read or sorted again."""
        check_names(options, "at", READING_OPTIONS)
        changed = applying.overridden(self._options, options)
        check_columns(checked(options), self._view.predictions.table)
        view = open_view(self._view.predictions, changed, self._view.memo)
        check_value_names(checked(options), view)
        return replace(self, _view=view, _options=changed)

    def action_list(self) -> pd.DataFrame:
        return self._view.action_list()

    @property
    def who(self) -> pd.DataFrame:
        """How the list differs from the rest, and the cases missed from those found. These are not reasons."""
        return self._view.differences()

    @property
    def who_in_words(self) -> list[str]:
        return self._view.differences_in_words()

    def look_up(self, id: object) -> pd.DataFrame:
        """The rows with this id: rank, place, how those scored alike turned out, and the file's own reasons."""
        return self._view.rows_with_id(str(int(id)) if isinstance(id, float) and id.is_integer() else str(id))

    @property
    def applied(self) -> dict[str, Any] | None:
        """The next list's figures, if this is a report on new scores."""
        return self._view.data()["applied"] if self._view.predictions.lacks == "outcome" else None

    def next_list(
        self,
        data: Data | EngineTable | None = None,
        *,
        table: str | None = None,
        engine: str | None = None,
        **options: Unpack[Options],
    ) -> "Report":
        """The rule in force, applied to new scores or else to this file's rows that are waiting for outcomes."""
        check_names(options, "next_list", READING_OPTIONS if data is None else set())
        earlier = settings_after(self._view, self.settings())
        changed = applying.overridden(earlier, options)
        if data is None:
            return Report(
                open_view(read_waiting(self._view.predictions, changed), changed, Memo()), changed, self._inputs
            )
        fitting = Fitting(changed, earlier.keys() - options.keys())
        rows = read_data(data, table, engine, fitting)
        predictions = read_new(rows, applying.roles(fitting.options), approval_of(changed))
        return report_on(predictions, fitting, {**self._inputs, "next_list": files_behind(data)})

    def trial_record(self) -> pd.DataFrame | None:
        """The whole list with a column `group` of treated or control, if some of it is held back."""
        return self._view.trial_record()

    def list_files(self, path: FilePath) -> list[Output]:
        """What `save_list` would write."""
        return list_outputs(self._view, Path(path))

    def save_list(self, path: FilePath) -> None:
        """Write the action list as CSV, or as a workbook for ".xlsx". Any record of two groups goes beside it."""
        write_files(self.list_files(path), self._inputs)

    def to_dict(self) -> dict[str, Any]:
        """What `plainscore report --json` prints."""
        return plain.as_data(self._view)

    def export(self, ending: str) -> bytes:
        """The report as a file's content: ".pdf", ".pptx", ".html", ".xlsx", or ".zip" for the charts."""
        return format_for(ending).render(Story.to_share(self._view, presentation_of(self._view, self._options)))

    def figures(self, *, totals_only: bool = True) -> dict[str, Any]:
        """Each chart as a Plotly figure, by key: those of the exports, or else all that the dashboard draws."""
        from ..render.figures import figures_of  # only here, as Plotly is slow to import

        return figures_of(self._view, totals_only)

    def save(self, path: FilePath) -> None:
        """Write the report in the format that the name ends in: whole or not at all, and never over an input."""
        write_files([Output(Path(path), "out", self.export(Path(path).suffix))], self._inputs)

    def settings(self) -> bytes:
        """The content of a settings file: these options, the rule in force, and totals to compare later files with."""
        logo = presentation_of(self._view, self._options).logo
        options = {**self._options, "logo": logo, **self._view.to_save()}
        return saved.dump(cast(Options, options), self._view.predictions)

    @property
    def what_is_saved(self) -> str:
        """A sentence on the rule that `settings` stores."""
        return self._view.what_is_saved

    def __repr__(self) -> str:
        return plain.as_text(self._view)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """What Jupyter shows and saves, in place of the text above, which may name single rows."""
        from ..render.html.notebook import outputs

        return outputs(self._view, presentation_of(self._view, self._options))


def check_names(options: Options, function: str, barred: set[str]) -> None:
    if unknown := options.keys() - (OPTIONS.keys() - barred):
        raise TypeError(f"{function}() got an unexpected keyword argument {min(unknown)!r}")


def report_on(predictions: Predictions, fitting: Fitting, inputs: Inputs) -> Report:
    found = replace(predictions, findings=(*predictions.findings, *fitting.findings))
    view = open_view(found, fitting.options, Memo())
    presentation_of(view, fitting.options)
    return Report(view, fitting.options, inputs)
