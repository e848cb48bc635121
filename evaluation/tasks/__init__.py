"""The kinds of prediction. Each supplies its own measures, sentences and story as a `reports.view.View`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from ..data import Predictions
from ..document.headlines import Placeholders
from ..document.presentation import Presentation
from ..errors import InputError
from ..memo import Memo
from ..options import Options, applying
from .base.view import View
from .binary.placeholders import PLACEHOLDERS as OF_YES_NO
from .binary.task import Binary
from .multiclass.placeholders import PLACEHOLDERS as OF_CLASSES
from .multiclass.view import MulticlassView
from .ranking.placeholders import PLACEHOLDERS as OF_RANKINGS
from .ranking.view import RankingView
from .regression.placeholders import PLACEHOLDERS as OF_AMOUNTS
from .regression.view import RegressionView


@dataclass(frozen=True)
class Task:
    name: str
    open: Callable[[Any, Options, Memo], View]
    options: Collection[str]  # those that mean nothing to some other task
    slides: Collection[str]
    placeholders: Placeholders[Any]


TASKS = {
    "binary": Task("Yes or no", Binary.open, Binary.OPTIONS, Binary.SLIDES, OF_YES_NO),
    "multiclass": Task(
        "Several classes", MulticlassView.open, MulticlassView.OPTIONS, MulticlassView.SLIDES, OF_CLASSES
    ),
    "regression": Task("Numbers", RegressionView.open, RegressionView.OPTIONS, RegressionView.SLIDES, OF_AMOUNTS),
    "ranking": Task("Rankings", RankingView.open, RankingView.OPTIONS, RankingView.SLIDES, OF_RANKINGS),
}


def open_view(predictions: Predictions, options: Options, memo: Memo) -> View:
    """Raises InputError now for any option that cannot be used. Heavy results are kept in `memo`."""
    task = TASKS[predictions.task]
    foreign = {name for other in TASKS.values() for name in other.options if name not in task.options}
    if unused := sorted(name for name, value in options.items() if name in foreign and value is not None):
        cause = f"“{unused[0].replace('_', ' ').capitalize()}” means nothing for a file read as “{task.name.lower()}”."
        raise InputError(cause, "Leave it out, or choose another task.", setting=unused[0])
    return task.open(predictions, options, memo)


def presentation_of(view: View, options: Options) -> Presentation:
    task = TASKS[view.task]
    return applying.presentation(options, task.slides, task.placeholders)
