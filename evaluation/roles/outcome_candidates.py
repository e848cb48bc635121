"""Which column holds what really happened, when it need not be a yes or a no."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..tables import Column, names
from ..tables.names import plain, words
from ..tables.phrases import listed
from . import signals
from .binary_outcome import is_named_in, outcome_name
from .class_columns import find_class_columns
from .class_models import share_known
from .classes import MOST_CLASSES, ClassCodes
from .conventions import follows
from .declared import Reason
from .finder import RoleFinder
from .number_columns import is_named_as_estimate, is_named_as_model, on_one_scale


@dataclass(frozen=True)
class OutcomeCandidates:
    """The columns with the best claim to be the outcome."""

    reasons: tuple[Reason, ...]
    by_name: bool = False

    @property
    def first(self) -> str:
        return self.reasons[0].value

    def sole(self, finder: RoleFinder) -> Reason:
        if len(self.reasons) == 1:
            return self.reasons[0]
        choices = [reason.value for reason in self.reasons] or _free(finder)
        raise InputError(
            f"No one column is clearly the outcome. The columns are {listed(finder.table.columns, 20)}.",
            "Which one says what really happened?" if choices else "Add a second file that has the outcomes.",
            setting="actual" if choices else "truth",
            choices=choices,
        )


def find_targets(finder: RoleFinder) -> OutcomeCandidates:
    if finder.actual is not None:
        return OutcomeCandidates((finder.actual,), by_name=True)
    free, outputs = _free(finder), _outputs(finder)
    stems = {name: outcome_name(name) for name in free}
    truthful = [name for name in free if words(stems[name]) & names.TRUTH_WORDS and plain(name) != "true"]
    usual = [name for name in free if plain(stems[name]) in names.OUTCOME_NAMES - names.DOUBTFUL_OUTCOME_NAMES]
    truth, named = "Its name says that it is what really happened.", "A column of predictions names it."
    for pool, why in (
        ([name for name in free if signals.names_the_truth(stems[name])], truth),
        ([name for name in free if any(_predicts(output, stems[name]) for output in outputs)], named),
        (usual, "It has a usual name for an outcome."),
        ([name for name in truthful if any(_are_alike(finder, name, output, 1) for output in outputs)], truth),
    ):
        pool = [name for name in pool if any(_are_alike(finder, name, output, 1) for output in outputs)] or pool
        if pool := [name for name in pool if name in truthful] or pool:
            return OutcomeCandidates(tuple(Reason("actual", name, why) for name in pool), by_name=True)
    return _from_contents(finder, free, [name for name in outputs if plain(name) != "score" or "Label" in outputs])


def _from_contents(finder: RoleFinder, free: list[str], outputs: list[str]) -> OutcomeCandidates:
    sample = finder.table.sample
    slack = 2 if len(free) == 1 else 0.25
    # Numbers from 0 to 1 are more likely to be scores whose outcomes are missing.
    outputs = [name for name in outputs if not signals.within_0_and_1(sample.column(name))]
    pool = [name for name in free if _has_probabilities(finder, name)]
    why, is_sure = "The columns of probabilities are named after its values.", True
    if not pool:
        pool = [name for name in free if any(_are_alike(finder, name, output, slack) for output in outputs)]
        pool = [name for name in pool if plain(name) in names.OUTCOME_NAMES] or pool
        are_labels = all(sample.column(name).kind == "category" for name in pool)
        why = f"No other column {'has the labels' if are_labels else 'is on the scale'} of the predictions."
        is_sure = are_labels or len(free) == 1
    return OutcomeCandidates(
        tuple(Reason("actual", name, why, "recognised" if is_sure else "guessed") for name in pool)
    )


def _outputs(finder: RoleFinder) -> list[str]:
    if finder.chosen:
        return finder.chosen
    free = finder.unclaimed(None)
    namesakes = [outcome_name(name) for name in finder.could_be_actual if outcome_name(name) != name]
    found = [name for name in free if is_named_as_estimate(name) or name in namesakes or _is_sas(finder, name)]
    found = found or (["Label"] if _is_old_pycaret(finder) else [])
    return found or [name for name in free if is_named_as_model(name) or plain(name) == "score"]


def _free(finder: RoleFinder) -> list[str]:
    def is_written_by_a_model(name: str) -> bool:
        if finder.joined or words(name) & names.TRUTH_WORDS:
            return False
        is_prediction = signals.has_predicted_name(name) or bool(words(name) & names.PROBABILITY_WORDS)
        return is_prediction or _is_sas(finder, name) or (name == "Label" and _is_old_pycaret(finder))

    return [name for name in finder.could_be_actual if not is_written_by_a_model(name)]


def _is_old_pycaret(finder: RoleFinder) -> bool:
    """As in a yes/no file, but "Label" is the outcome unless another column has its classes."""
    sample = finder.table.sample
    if sample.columns[-2:] != ("Label", "Score") or not signals.like_probabilities(sample.column("Score")):
        return False
    others = [name for name in sample.columns[:-2] if not signals.has_predicted_name(name)]
    return any(_share_labels(sample.column(name), sample.column("Label")) for name in others)


def _is_sas(finder: RoleFinder, name: str) -> bool:
    """Such as P_price, or I_species and F_species, beside the outcome."""
    letter, _, stem = plain(name).partition(" ")
    return letter in ("p", "i", "f", "u", "r") and any(plain(other) == stem for other in finder.table.columns)


def _predicts(output: str, name: str) -> bool:
    subject = words(name) - names.TRUTH_WORDS
    about = words(output) - names.PREDICTED_WORDS - names.MODEL_WORDS - {"linear", "random", "estimated"}
    if output == name or (subject <= names.CLASS_WORDS and follows(output, "predicted", "")):
        return False
    return is_named_in(output, name) or (bool(subject) and about == subject) or plain(output) == f"p {plain(name)}"


def _are_alike(finder: RoleFinder, name: str, output: str, slack: float) -> bool:
    outcome, predicted = finder.table.sample.column(name), finder.table.sample.column(output)
    if name == output:
        return False
    if "category" in (outcome.kind, predicted.kind):
        return _share_labels(outcome, predicted)
    with np.errstate(over="ignore", invalid="ignore"):
        spreads = [float(found.std()) for found in map(signals.finite, (outcome, predicted)) if len(found)]
    return on_one_scale(outcome, predicted, slack) and (slack >= 1 or spreads[1] >= 0.25 * spreads[0])


def _share_labels(outcome: Column, predicted: Column) -> bool:
    ours, theirs = (list(column.categories[: 2 * MOST_CLASSES]) for column in (outcome, predicted))
    return share_known(predicted, ours) >= 0.5 and share_known(outcome, theirs) >= 0.5


def _has_probabilities(finder: RoleFinder, name: str) -> bool:
    sample = finder.table.sample
    column = sample.column(name)
    if signals.has_fractions(column) or not 2 < column.labels().nunique() <= MOST_CLASSES:
        return False
    others = [other for other in (*finder.chosen, *finder.unclaimed(name)) if _could_be_chances(sample.column(other))]
    classes = ClassCodes(tuple(column.categories))
    sets = find_class_columns(sample, others, outcome_name(name), classes) if others else []
    return any(len(found.by_class) > 2 and len(found.by_class) >= len(classes.names) - 1 for found in sets)


def _could_be_chances(column: Column) -> bool:
    return signals.within_0_and_1(column) or signals.has_scoring_name(column.name)
