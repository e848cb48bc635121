"""The kinds of prediction. Each has the same files, and its task.py gathers them into a `base.view.View`."""

from ..data import Predictions
from ..document.presentation import Presentation
from ..memo import Memo
from ..options import Options, applying, for_task
from .base.view import View
from .binary.task import Binary
from .multiclass.task import Multiclass
from .ranking.task import Ranking
from .regression.task import Regression

TASKS: dict[str, type[View]] = {
    "binary": Binary,
    "multiclass": Multiclass,
    "regression": Regression,
    "ranking": Ranking,
}


def open_view(predictions: Predictions, options: Options, memo: Memo) -> View:
    """Apply the options to predictions. Raises InputError for any that cannot be used. `memo` keeps heavy results."""
    task = TASKS[predictions.task]
    return task.open(predictions, for_task(options, predictions.task, task.NAME), memo)


def presentation_of(view: View, options: Options) -> Presentation:
    return applying.presentation(options, view.slide_keys(), view.PLACEHOLDERS)
