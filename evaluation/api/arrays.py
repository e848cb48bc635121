"""What a notebook has to hand, as a table: outcomes and predictions apart, or a dictionary of columns."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from ..data import find_outcome
from ..errors import InputError
from ..options import Options, applying
from ..options.checking import wrong_type
from ..roles import Roles
from ..tables import read_table
from ..tables.labels import label_key
from ..tables.phrases import counted, listed, quoted
from .alignment import Labelled, as_rows, lined_up

_SUM_SLACK = 0.05  # for probabilities that were rounded
_MOST_CODES = 20  # more whole numbers than this are points, and no outcome to go with two labels


def frame_of(columns: Mapping[Any, Any], setting: str) -> pd.DataFrame:
    """Make a table of a dictionary of columns."""
    if not columns:
        raise InputError("The dictionary has no columns.", "Give the outcomes and the predictions.", setting=setting)
    parts = {str(name): as_rows(values, str(name)) for name, values in columns.items()}
    if len(parts) < len(columns):
        raise InputError("Two keys of the dictionary are spelled alike.", "Rename one.", setting=setting)
    for name, part in parts.items():
        if part.rows.ndim > 1:
            fix = "Give one of them, or give it apart: evaluate(columns, probabilities, actual=…)."
            raise InputError(f"{quoted(name)} has {part.rows.shape[1]} columns, not one.", fix, setting=setting)
    return pd.DataFrame(lined_up(parts), copy=False)


def paired(y_true: Any, y_score: Any, classes: Any, options: Options) -> tuple[pd.DataFrame, Options]:
    """Make one table of outcomes and predictions, with the options that say which column is which."""
    if isinstance(y_true, str | PathLike):
        cause = "A path was given with a second argument, which is for predictions."
        raise InputError(cause, "Give options by name, and outcomes in a second file as truth=…", setting="y_true")
    is_several = isinstance(y_score, Mapping)
    given = {str(name): each for name, each in y_score.items()} if is_several else {"y_score": y_score}
    if not given or (is_several and len(given) < len(y_score)):
        raise InputError("The dictionary of models needs a name for each.", "Give at least one.", setting="y_score")
    models = {name: as_rows(each, name) for name, each in given.items()}
    outcomes = _outcomes(y_true, models, options)
    key = "y_true" if "y_true" not in models else "y_true "
    frame, *predictions = lined_up({key: outcomes, **models}).values()
    assert isinstance(frame, pd.DataFrame)
    actual = _outcome_column(frame, options)
    pairing = _Pairing(frame, actual, classes, options)
    for name, each in zip(models, predictions, strict=True):
        pairing.add(name, each, is_named=is_several)
    return pairing.frame, pairing.roles()


def _outcomes(y_true: Any, models: Mapping[str, Labelled], options: Options) -> Labelled:
    """The outcomes as a table, which may hold other columns too."""
    if isinstance(y_true, Mapping):
        has_labels = any(isinstance(each, pd.Series) for each in y_true.values())
        return Labelled(frame_of(y_true, "y_true"), has_labels)
    if isinstance(y_true, pd.DataFrame):
        return as_rows(y_true, "y_true", keeps_frame=True)
    outcomes = as_rows(y_true, "y_true")
    if outcomes.rows.ndim > 1:
        if all(each.rows.ndim == 1 for each in models.values()) and _has_fractions(outcomes.rows):
            raise _swapped(f"has {outcomes.rows.shape[1]} columns of scores")
        fix = "Give one label a row. For one-hot outcomes, that is y_true.argmax(axis=1)."
        raise InputError(f"y_true has {outcomes.rows.shape[1]} columns, not one.", fix, setting="y_true")
    own = outcomes.rows.name if isinstance(outcomes.rows.name, str) and outcomes.rows.name.strip() else "outcome"
    return outcomes._replace(rows=outcomes.rows.to_frame(options.get("actual") or own))


def _outcome_column(frame: pd.DataFrame, options: Options) -> str:
    names = list(map(str, frame.columns))
    if len(names) == 1:
        return names[0]
    wanted = label_key(options.get("actual") or "")
    if not wanted or len(found := [name for name in names if label_key(name) == wanted]) != 1:
        cause = f"The first argument has {counted(len(names), 'column')}, and the outcomes come before the predictions."
        raise InputError(cause, "Which one is the outcome?", setting="actual", choices=names)
    return found[0]


def _swapped(sign: str) -> InputError:
    cause = f"The arguments seem to be swapped: the first, for what really happened, {sign}."
    fix = 'Call evaluate(y_true, y_score). If they are the right way round, say which task it is, as task="regression".'
    return InputError(cause, fix, setting="y_true")


def _numbers(rows: pd.Series | pd.DataFrame) -> np.ndarray | None:
    with suppress(ValueError, TypeError):
        return np.asarray(rows.to_numpy(np.float64, na_value=np.nan))
    return None


def _has_fractions(rows: pd.Series | pd.DataFrame) -> bool:
    numbers = _numbers(rows)
    return numbers is not None and bool((numbers[np.isfinite(numbers)] % 1).any())


def _distinct(values: pd.Series) -> list[Any]:
    """In scikit-learn's order of classes, which ignores that of a categorical."""
    found = list(values.dropna().unique())
    with suppress(TypeError):  # numbers among text have no order
        return sorted(found)
    return sorted(found, key=str)


def _spelled(label: object) -> str:
    return str(int(label)) if isinstance(label, float | np.floating) and float(label).is_integer() else str(label)


class _Pairing:
    """Adds each model's columns to the table of outcomes."""

    def __init__(self, frame: pd.DataFrame, actual: str, classes: Any, options: Options) -> None:
        self.frame, self.actual, self.options = frame.rename(columns=str), actual, options
        if self.frame.columns.has_duplicates:
            raise InputError("Two columns of the first argument have one name.", "Rename one.", setting="y_true")
        self.given, self.outcomes = self.frame.copy(deep=False), self.frame[actual]
        self.distinct = int(self.outcomes.nunique())
        if isinstance(classes, str) or not (classes is None or np.ndim(classes) == 1):
            raise wrong_type(classes, "classes", "the classes in the order of the columns, such as model.classes_")
        self.classes = None if classes is None else list(map(_spelled, classes))
        self.chosen = applying.roles(options).positive
        self.scores: list[str] = []
        self.settled: Options = {}

    def roles(self) -> Options:
        return self.settled | Options(actual=self.actual, score=self.scores)

    def add(self, name: str, rows: pd.Series | pd.DataFrame, is_named: bool) -> None:
        if isinstance(rows, pd.Series):
            self._check_order(rows)
            is_a_score = self.distinct <= 2 and (_has_fractions(rows) or rows.nunique() > 2)
            if is_a_score and self.distinct == 2:
                self._check_whose_score(name)
            own = rows.name if isinstance(rows.name, str) and rows.name.strip() else None
            usual = "score" if is_a_score else "prediction"
            self._put(name if is_named else own if own and own not in self.frame else usual, rows)
        elif (labels := self._classes_of(name, rows, is_named)) is None:
            for place, column in enumerate(rows.columns):
                self._put(str(column), rows.iloc[:, place])
        else:
            self._add_probabilities(name, rows, labels, is_named)

    def _put(self, name: str, values: Any, is_chosen: bool = True) -> None:
        if name in self.frame:
            fix = "Rename it, or name the model: evaluate(y_true, {name: y_score})."
            raise InputError(f"There is already a column called {quoted(name)}.", fix, setting="y_score")
        self.frame[name] = values.array if isinstance(values, pd.Series) else values
        self.scores += [name] * is_chosen

    def _check_order(self, predictions: pd.Series) -> None:
        """Scores against two labels would otherwise pass for a poor prediction of amounts."""
        if self.options.get("task") in ("regression", "ranking", "multiclass") or predictions.nunique() != 2:
            return
        codes = _numbers(predictions)
        are_labels = codes is None or np.isin(codes[np.isfinite(codes)], (-1, 0, 1, 2)).all()
        are_points = self.distinct > _MOST_CODES and _numbers(self.outcomes) is not None
        if are_labels and (are_points or _has_fractions(self.outcomes)):
            raise _swapped(f"has {self.distinct:,} different numbers, and the second only two labels")

    def _positive(self) -> str:
        """The outcome of interest, as the reader would choose it."""
        positive, weight = self.chosen, self.options.get("weight")
        if positive is None and set(_distinct(self.outcomes)) == {0, 1}:
            return _spelled(_distinct(self.outcomes)[-1])
        return find_outcome(
            read_table(self.given), Roles(actual=self.actual, positive=positive, weight=weight)
        ).positive

    def _check_whose_score(self, name: str) -> None:
        """scikit-learn scores the class that sorts last. If that is not the one of interest, either could be meant."""
        labels = self.classes or list(map(_spelled, _distinct(self.outcomes)))
        is_said = self.chosen is not None or self.options.get("task") not in (None, "binary")
        if not is_said and not _has_fractions(self.outcomes) and label_key(self._positive()) != label_key(labels[-1]):
            cause = f"{quoted(name)} is one column, and the outcomes do not say which class it is the score of."
            fix = "Give both columns of predict_proba, or else say: for which class is a higher score likelier?"
            raise InputError(cause, fix, setting="positive", choices=labels)

    def _classes_of(self, name: str, rows: pd.DataFrame, is_named: bool) -> Sequence[str] | None:
        """The class of each column. None for a DataFrame whose columns have other names, which the reader will read."""
        happened = list(map(_spelled, _distinct(self.outcomes)))
        labels = self.classes or happened
        if not rows.columns.equals(pd.RangeIndex(rows.shape[1])):
            headings = list(map(_spelled, rows.columns))
            if set(map(label_key, happened)) <= set(map(label_key, headings)):
                labels = headings
            elif not is_named and not self.classes:
                return None
        if len(labels) != rows.shape[1] or len(set(labels)) < len(labels):
            source = "“classes”" if self.classes else "y_true"
            found = counted(len(set(labels)), "different label")
            cause = f"{quoted(name)} has {rows.shape[1]} columns, but {source} has {found}."
            fix = "Give classes=model.classes_, or for several models, a dictionary with one entry each."
            raise InputError(cause, fix, setting="classes")
        if strangers := [each for each in happened if label_key(each) not in set(map(label_key, labels))]:
            cause = f"y_true holds {listed(strangers)}, but the classes are {listed(labels)}."
            raise InputError(cause, "Use the same labels in both.", setting="classes")
        return labels

    def _add_probabilities(self, name: str, rows: pd.DataFrame, labels: Sequence[str], is_named: bool) -> None:
        chances = _numbers(rows)
        if chances is None or (np.abs(chances.sum(axis=1) - 1) > _SUM_SLACK).any() or (chances < 0).any():
            cause = f"The rows of {quoted(name)} are not probabilities that add up to 1."
            fix = "Give predict_proba, or the softmax of logits. For several models, give a dictionary."
            raise InputError(cause, fix, setting="y_score")
        keys, positive = list(map(label_key, labels)), self.chosen
        if (len(labels) == 2 or positive is not None) and self.options.get("task") in (None, "binary"):
            positive = self._positive() if positive is None or label_key(positive) not in keys else positive
            if label_key(positive) not in keys:
                cause = f"No column of {quoted(name)} is the probability of {quoted(positive)}."
                raise InputError(cause, "Which is the outcome of interest?", setting="positive", choices=labels)
            self.settled["positive"] = positive
            self._put(name if is_named else "score", rows.iloc[:, keys.index(label_key(positive))])
            return
        # The labels name the model, and make known a class that is predicted but never happened.
        likeliest = pd.Series(np.array(labels, object)[np.nan_to_num(chances).argmax(axis=1)])
        self._put(name if is_named else "prediction", likeliest.mask(np.isnan(chances).any(axis=1)))
        self.settled["task"] = self.options.get("task") or "multiclass"
        for place, label in enumerate(labels):
            heading = f"{name} probability of {label}" if is_named else f"probability of {label}"
            self._put(heading, rows.iloc[:, place], is_chosen=not place)
