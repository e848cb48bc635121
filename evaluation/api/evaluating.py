"""From a caller's arguments to a report."""

from collections.abc import Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from numpy.typing import ArrayLike

from ..engines import predictions_in
from ..engines.choosing import files_behind
from ..errors import InputError
from ..options import Options, applying, saved, values
from ..options.checking import checked, wrong_type
from ..options.fitting import Fitting
from ..options.names import check_columns
from ..tables.second_file import SECOND_OPTIONS
from ..tasks import approval_of, are_new_scores, read_new
from ..tasks.base.value_names import check_value_names
from .arrays import paired
from .report import Report, check_names, report_on
from .sources import Data, EngineTable, FilePath, read_data, read_outcomes


def evaluate(
    data: Data | EngineTable | ArrayLike | None = None,
    y_score: ArrayLike | Mapping[Any, ArrayLike] | None = None,
    *,
    y_true: Data | ArrayLike | None = None,
    classes: ArrayLike | None = None,
    table: str | None = None,
    engine: str | None = None,
    truth: Data | None = None,
    settings: FilePath | None = None,
    **options: Unpack[Options],
) -> Report:
    """Judge predictions. Each keyword is the `report` option of the same name, and overrides the `settings` file.

    Give a DataFrame, a dictionary of columns or a path. Or call `evaluate(y_true, y_score)`, where `y_score` is one
    column, a `predict_proba` matrix, or a dictionary of those by model. A matrix's columns follow `classes`, and
    otherwise the sorted outcomes.

    With `settings`, scores that have no outcomes give the next list.

    A Spark DataFrame, an Ibis table, a connection URL with a `table`, a folder, a glob or a very large file is
    counted where it lives. For files, `engine` may insist on "duckdb" or "memory".

    Raises InputError, with the cause and the fix, for input that cannot be used.
    """
    check_names(options, "evaluate", set())
    if not isinstance(settings, str | PathLike | None):
        raise wrong_type(settings, "settings", "a path")
    given, source = checked(options), _first_argument(data, y_true, y_score, classes, truth)
    if truth is None and (idle := [name for name in SECOND_OPTIONS if given.get(name)]):
        cause = f"“{idle[0]}” is about outcomes in a second file, and none was given."
        raise InputError(cause, "Give that file, or leave this out.", setting="truth")
    earlier = saved.load(values.content_of(Path(settings), "settings", saved.MAX_SETTINGS_BYTES)) if settings else {}
    if y_score is not None:
        source, roles = paired(source, y_score, classes, applying.overridden(earlier, given))
        is_chosen = given.get("score") or given.get("predicted")
        given |= roles | (Options(score=given.get("score") or []) if is_chosen else Options())
    options = applying.overridden(earlier, options | given)
    fitting = Fitting(options, earlier.keys() - given.keys())
    rows = read_data(source, table, engine, fitting)
    outcomes = None if truth is None else fitting.table(partial(read_outcomes, truth), "truth_sheet")
    is_mistyped = bool(given.get("actual")) and rows.get(given["actual"] or "") is None
    if settings and truth is None and not is_mistyped and are_new_scores(rows, applying.roles(options)):
        predictions = read_new(rows, applying.roles(options), approval_of(options))
    else:
        options = fitting.fit(rows, outcomes) if settings else options
        predictions = predictions_in(rows, applying.roles(options), outcomes)
    check_columns(given, predictions.table)
    sources = {"file": source, "truth": truth, "settings": settings}
    report = report_on(predictions, fitting, {name: files_behind(source) for name, source in sources.items()})
    check_value_names(given, report._view)
    if given.get("deck") == "review" and not report._view.is_review:
        cause = "A review needs a date of scoring, with rows from two periods or more, or an earlier file's settings."
        raise InputError(cause, "Choose that column or a shorter period, or leave the deck out.", setting="deck")
    if given.get("deck") == "trial" and predictions.arms is None:
        cause = "A trial's deck needs a column that says who was acted on, and who was left alone."
        raise InputError(cause, "Choose that column, or leave the deck out.", setting="deck")
    return report


def _first_argument(data: Any, y_true: Any, y_score: Any, classes: Any, truth: Any) -> Any:
    if (data is None) == (y_true is None) and (y_true is not None or y_score is not None):
        raise TypeError("evaluate() takes the outcomes once: as its first argument, or as y_true")
    if y_score is None and (y_true is not None or classes is not None):
        cause = f"“{'classes' if y_true is None else 'y_true'}” goes with predictions that are given apart."
        raise InputError(cause, "Give those as y_score.", setting="y_score")
    if y_score is not None and truth is not None:
        raise InputError("The outcomes were given twice.", "Leave out the second file.", setting="truth")
    return data if y_true is None else y_true
