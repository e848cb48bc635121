"""The kinds of prediction. Each supplies its own measures, sentences and story as a `reports.view.View`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from ..analysis.results import Memo
from ..data import Predictions
from ..errors import InputError
from ..options import Options, applying
from ..reports.story.headlines import Placeholders
from ..reports.story.presentation import Presentation
from ..reports.view import View
from .amounts.placeholders import PLACEHOLDERS as OF_AMOUNTS
from .amounts.view import Amounts
from .classes.placeholders import PLACEHOLDERS as OF_CLASSES
from .classes.view import Classes
from .rankings.placeholders import PLACEHOLDERS as OF_RANKINGS
from .rankings.view import Rankings
from .yes_no.placeholders import PLACEHOLDERS as OF_YES_NO
from .yes_no.view import YesNo


@dataclass(frozen=True)
class Task:
    name: str
    open: Callable[[Any, Options, Memo], View]
    options: Collection[str]  # those that mean nothing to some other task
    slides: Collection[str]
    placeholders: Placeholders[Any]


TASKS = {
    "binary": Task("Yes or no", YesNo.open, YesNo.OPTIONS, YesNo.SLIDES, OF_YES_NO),
    "multiclass": Task("Several classes", Classes.open, Classes.OPTIONS, Classes.SLIDES, OF_CLASSES),
    "regression": Task("Numbers", Amounts.open, Amounts.OPTIONS, Amounts.SLIDES, OF_AMOUNTS),
    "ranking": Task("Rankings", Rankings.open, Rankings.OPTIONS, Rankings.SLIDES, OF_RANKINGS),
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
