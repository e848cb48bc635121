"""Each measure for several classes, declared once."""

import math
from collections.abc import Callable

from ...document.measures import Idea, Measure
from ...stats.classes import Matrix
from ...text import numbers
from . import wording
from .view import MulticlassView

_NO_CHANCES = "the file has no probability for each class"
_PER_CLASS = {
    "precision": ("precision", "how often the model is right when it names that class", "right ÷ times named"),
    "recall": ("recall", "how many of that class the model gets right", "right ÷ size of the class"),
    "f1": ("F1", "precision and recall blended into one figure", "2 × right ÷ (times named + size of the class)"),
}


def _mean_over_classes(key: str, weighted: bool) -> Measure[MulticlassView]:
    name, meaning, formula = _PER_CLASS[key]
    read: Callable[[Matrix], float | None] = lambda matrix: matrix.average(getattr(matrix, key), weighted=weighted)  # noqa: E731
    return Measure(
        key=f"{'weighted' if weighted else 'macro'}_{key}",
        name=f"{'Weighted' if weighted else 'Macro'} {name}",
        meaning=(
            f"For each class, {meaning}; then averaged {'by size of class' if weighted else 'with all classes equal'}."
        ),
        example=(
            "A school's average over all its pupils, in which the large forms count most."
            if weighted
            else "A school's average over its forms, in which a form of 5 counts as much as one of 30."
        ),
        formula=f"the mean of {formula}, over the classes for which that is defined",
        misleads="A small class can fail completely and not show." if weighted else "One tiny class can swing it.",
        meeting="No",
        compute=lambda view: read(view.card.matrix),
        by_chance=lambda view: read(view.card.baseline),
        spell=numbers.to_places(3) if key == "f1" else numbers.fine_percent,
        undefined_when="no class that occurs is ever named",
    )


def _shares(view: MulticlassView) -> list[float]:
    return sorted((view.card.matrix.sizes / view.card.matrix.total).tolist(), reverse=True)


OVER_CLASSES = frozenset({"auc", *(f"{mean}_{key}" for mean in ("macro", "weighted") for key in _PER_CLASS)})

MEASURES: tuple[Measure[MulticlassView], ...] = (
    Measure(
        key="accuracy",
        name="Accuracy",
        meaning="The share of {rows} that the model puts in the right class.",
        example="A sorting office sends 97 of 100 letters to the right town: 97%.",
        formula="right ÷ all rows",
        misleads="If one class is very common, always naming it scores well. Show it beside the baseline.",
        meeting="Yes",
        compute=lambda view: view.card.matrix.right / view.card.matrix.total,
        by_chance=lambda view: _shares(view)[0],
        range=lambda view: view.card.accuracy_range,
        working=lambda view: f"{numbers.count(view.card.matrix.right)} ÷ {numbers.count(view.card.matrix.total)}",
        spell=numbers.fine_percent,
    ),
    Measure(
        key="null_accuracy",
        name="Baseline accuracy",
        also="null accuracy",
        meaning="The accuracy of always naming the commonest class, with no model at all.",
        example="If 6 calls in 10 are about bills, sending every call to billing scores 60%.",
        formula="size of the commonest class ÷ all rows",
        misleads="A model that finds the rare classes can be useful without beating it.",
        meeting="With care",
        compute=lambda view: _shares(view)[0],
        by_chance=lambda _: None,
        spell=numbers.fine_percent,
        higher_is_better=None,
    ),
    *(_mean_over_classes(key, weighted) for weighted in (False, True) for key in _PER_CLASS),
    Measure(
        key="mcc",
        name="Matthews correlation",
        also="MCC",
        meaning="How closely the predicted and the real classes agree: 0 is chance and 1 is perfect.",
        example="Calling dice throws blind scores 0. Looking first scores 1.",
        formula="the covariance of predicted and actual classes ÷ the root of their variances' product",
        misleads="It has no meaning in workload or money.",
        meeting="No",
        compute=lambda view: view.card.matrix.mcc,
        by_chance=lambda _: 0.0,
        bounds=(-1, 1),
        undefined_when="only one class is real, or only one is ever named",
    ),
    Measure(
        key="top_k_accuracy",
        name="Top-k accuracy",
        meaning="How often the real class is among the model's k likeliest. Unless you set it, k is 2.",
        example="A phone keyboard offers three words, and yours is among them 8 times in 10.",
        formula="rows whose class is among the k likeliest ÷ all rows, sharing ties",
        misleads="It helps only if a person really picks from the shortlist.",
        meeting="With care",
        compute=lambda view: view.card.among_top(view.k),
        by_chance=lambda view: min(sum(_shares(view)[: view.k]), 1),
        spell=numbers.fine_percent,
        undefined_when=_NO_CHANCES,
    ),
    Measure(
        key="auc",
        name="AUC",
        also="mean of one-against-the-rest",
        meaning="For each class, how often one of its {rows} gets a higher chance of it than another; then averaged.",
        example="Given an apple and some other fruit, a machine rates the apple more apple-like 9 times in 10: 0.9.",
        formula="the mean over classes of the area under that class's ROC curve",
        misleads="Easy classes lift it, so it can be high while two classes are always confused.",
        meeting="No",
        compute=lambda view: view.card.matrix.average(view.card.aucs),
        by_chance=lambda _: 0.5,
        undefined_when=f"{_NO_CHANCES}, or holds one class",
    ),
    Measure(
        key="log_loss",
        name="Log loss",
        also="cross-entropy",
        meaning="How surprised the model is by the real class. Being sure and wrong costs the most.",
        example="Having given the right answer 90% costs 0.11, and having given it 10% costs 2.3.",
        formula="the mean of −ln(chance given to the real class)",
        misleads="One row that was certain and wrong can outweigh hundreds.",
        meeting="No",
        compute=lambda view: view.card.log_loss,
        by_chance=lambda view: -sum(share * math.log(share) for share in _shares(view) if share) + 0.0,
        spell=numbers.to_places(4),
        higher_is_better=False,
        bounds=(0, math.inf),
        undefined_when=_NO_CHANCES,
    ),
)

IDEAS = (
    Idea(
        name="Mix-up",
        also="confusion matrix",
        meaning="One class taken for another. The table of every such pair is the confusion matrix.",
        example="A handwritten 7 read as a 1.",
        formula="rows of one real class that were given one other class",
        misleads="Large classes make the most mix-ups just by being large. Look at shares too.",
        meeting="Yes",
        in_file=wording.commonest_mix_up,
    ),
    Idea(
        name="Confidence",
        meaning="The chance that the model gives its own answer. The surest {rows} can be decided with no person.",
        example="A clerk files the clear forms and takes the smudged ones to a colleague.",
        formula="the probability of the predicted class",
        misleads="A model can be sure and wrong. Trust the share that was really right, not the confidence itself.",
        meeting="Yes",
        in_file=wording.automation,
    ),
)
