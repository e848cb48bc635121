"""The kinds of prediction. Each has the same files, and its task.py gathers them into a `base.view.View`."""

from typing import cast

from ..data import Predictions
from ..data.with_series import SeriesModel
from ..document.presentation import Presentation
from ..memo import Memo
from ..options import Options, applying, for_task
from ..options.declared import OF_ANY_TRIAL
from .base.report_view import ReportView
from .base.trial.analysis import Trial
from .base.view import View
from .binary.measured import MeasuredBinary
from .binary.task import Binary
from .binary.with_trial import BinaryWithTrial
from .multiclass.task import Multiclass
from .next_list.reading import approval_of, are_new_scores, read_new, read_waiting, settings_after
from .next_list.task import NextList
from .ranking.task import Ranking
from .regression.forecast.task import Forecast, on_series
from .regression.measured import MeasuredRegression
from .regression.task import Regression
from .regression.with_trial import RegressionWithTrial
from .trial.scored import ScoredTrial
from .trial.task import TrialAlone

__all__ = [
    "TASKS",
    "approval_of",
    "are_new_scores",
    "open_view",
    "presentation_of",
    "read_new",
    "read_waiting",
    "settings_after",
]

TASKS: dict[str, type[View]] = {
    "binary": Binary,
    "multiclass": Multiclass,
    "regression": Regression,
    "ranking": Ranking,
}
# The reports on a file in which no model can be judged, by what it lacks.
WITHOUT: dict[str, type[ReportView]] = {"outcome": NextList, "model": TrialAlone}
WITH_A_TRIAL: dict[str, type[View]] = {"binary": BinaryWithTrial, "regression": RegressionWithTrial}
# What takes the place of each, where the trial is sound and its rows have scores.
ALONG_THE_LIST: dict[type[ReportView], type[ReportView]] = {
    BinaryWithTrial: MeasuredBinary,
    RegressionWithTrial: MeasuredRegression,
    TrialAlone: ScoredTrial,
}
ON_SERIES: dict[str, type[View]] = {"regression": Forecast}
# A file of the list alone must not be scaled as if it were a sample of everybody, and its limits have been applied.
_OF_EVERYBODY = ("volume", "base_rate", "capacity", "budget")


def open_view(predictions: Predictions, options: Options, memo: Memo) -> ReportView:
    """Apply the options to predictions. Raises InputError for any that cannot be used. `memo` keeps heavy results."""
    task = TASKS[predictions.task]
    judged = WITH_A_TRIAL[predictions.task] if predictions.arms else task
    kind = WITHOUT[predictions.lacks] if predictions.lacks else judged
    options = for_task(options, predictions.task, task.NAME, OF_ANY_TRIAL if predictions.arms else ())
    if (trial := Trial.of(predictions, options, memo)) and trial.is_sound and trial.has_scores:
        kind = ALONG_THE_LIST.get(kind, kind)
    if predictions.task in ON_SERIES and not predictions.lacks:
        predictions = on_series(predictions, options, memo)
        kind = ON_SERIES[predictions.task] if isinstance(predictions.models[0], SeriesModel) else kind
    view = kind.open(predictions, options, memo)
    is_a_list = isinstance(view, Binary) and view.approved_list is not None and view.approved_list.is_alone
    if is_a_list and options.keys() & _OF_EVERYBODY[:2]:
        own = {name: value for name, value in options.items() if name not in _OF_EVERYBODY}
        return open_view(predictions, cast(Options, own), memo)
    return view


def presentation_of(view: ReportView, options: Options) -> Presentation:
    """Settings that were saved with a judged model may name its slides, which another report passes over."""
    own = view.slide_keys()
    others = {*(TASKS | ON_SERIES)[view.task].slide_keys(), *ScoredTrial.slide_keys(), *NextList.slide_keys()}
    return applying.presentation(options, own, view.PLACEHOLDERS, others - set(own))
