"""The kinds of prediction. Each has the same files, and its task.py gathers them into a `base.view.View`."""

from ..data import Predictions
from ..document.presentation import Presentation
from ..errors import InputError
from ..memo import Memo
from ..options import Options, applying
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
    foreign = {name for other in TASKS.values() for name in other.OPTIONS if name not in task.OPTIONS}
    if unused := sorted(name for name, value in options.items() if name in foreign and value is not None):
        cause = f"“{unused[0].replace('_', ' ').capitalize()}” means nothing for a file read as “{task.NAME.lower()}”."
        raise InputError(cause, "Leave it out, or choose another task.", setting=unused[0])
    return task.open(predictions, options, memo)


def presentation_of(view: View, options: Options) -> Presentation:
    return applying.presentation(options, dict.fromkeys(section.key for section in view.SLIDES), view.PLACEHOLDERS)
