"""The technical appendix for a yes/no model."""

from dataclasses import replace

from ...document.blocks import Picture
from ...document.charts import measures_table
from ...document.section import Section
from ..base.advice import best_model
from ..base.slides import closing_slides
from . import earlier
from .charts import curves, decision, tables
from .measures import AT_THE_CUT_OFF, MEASURES, OVER_ALL_CUT_OFFS
from .view import BinaryView
from .wording import comparison, the_list, trust

_FEWEST_FOR_BANDS = 50
_METHOD = (
    ("The list", "Every row whose score is at the cut-off or likelier. Equal scores are never split."),
    ("Verdict", "DeLong's interval for AUC and the Mann–Whitney test must agree, at the 5% level."),
    ("Advice", "To use it, the model must beat today's rule and the best plan with no model, beyond luck."),
    ("Ranges", "95%: Wilson's for rates, DeLong's for AUC, and a bootstrap of whole rows for money."),
    ("Expected gain", "Cross-fitted: the cut-off is chosen on some rows and valued on the others."),
    ("Weak groups", "Whether a score means the same in a group as elsewhere, with Holm's correction."),
    ("Cause", "The file shows who had the outcome, and not what acting would have changed."),
)


def _against_no_model(view: BinaryView, *keys: str) -> str:
    """The first of these measures that is defined."""
    measure = next(MEASURES[key] for key in keys if MEASURES[key].compute(view) is not None)
    return f"{measure.name} is {measure.reading(view)}, against {measure.chance_reading(view)} with no model."


def _ranks(view: BinaryView) -> bool:
    return view.card.can_rank


def _has_bands(view: BinaryView) -> bool:
    return _ranks(view) and view.card.calibration is not None and view.counts.row_count >= _FEWEST_FOR_BANDS


def _can_draw(view: BinaryView) -> bool:
    """A report cannot hold the model's lists twice: on all its rows, and on those that it shares with another."""
    return view.exact is view or view.card in (view.comparison.first, view.comparison.second)


def _both_models(view: BinaryView) -> Picture:
    if not _can_draw(view):
        return decision.paired_tests(view)
    return decision.gains_together(*comparison.sides(view, view.comparison))


_OWN: tuple[Section[BinaryView], ...] = (
    Section("roc", "ROC", lambda view: _against_no_model(view, "auc"), curves.roc, applies=_ranks),
    Section(
        "precision-recall",
        "Precision and recall",
        lambda view: _against_no_model(view, "average_precision"),
        curves.precision_recall,
        applies=_ranks,
    ),
    Section(
        "calibration",
        "Calibration",
        trust.calibration,
        decision.calibration,
        applies=_has_bands,
        formerly=earlier.calibration,
    ),
    Section("matrix", "The confusion matrix", the_list.accuracy, tables.matrix),
    Section(
        "measures",
        "Measures at the cut-off",
        lambda view: _against_no_model(view, "precision", "accuracy"),
        lambda view: measures_table(view, AT_THE_CUT_OFF),
    ),
    Section(
        "ranking",
        "Measures over all cut-offs",
        lambda view: _against_no_model(view, "log_loss", "auc"),
        lambda view: measures_table(view, OVER_ALL_CUT_OFFS),
        applies=_ranks,
    ),
    Section(
        "models",
        "The models compared",
        best_model,
        _both_models,
        lambda view: [(comparison.at_this_length if _can_draw(view) else comparison.basis)(view, view.comparison)],
        applies=lambda view: view.counts.has_both_classes and view.challenger,
    ),
)
SLIDES = [replace(section, appendix=True) for section in _OWN] + closing_slides(_METHOD)
