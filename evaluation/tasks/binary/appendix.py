"""The technical appendix for a yes/no model."""

from dataclasses import replace

from ...document.charts import measures_table
from ..base.slides import CLOSING_KEYS, closing_slides
from ..base.story import Section
from .analysis.comparison import AucComparison
from .charts import curves, decision, tables
from .measures import AT_THE_CUT_OFF, MEASURES, OVER_ALL_CUT_OFFS
from .view import BinaryView
from .wording import comparison, the_list, trust

_FEWEST_FOR_BANDS = 50
_METHOD = (
    ("The list", "Every row whose score is at the cut-off or likelier. Equal scores are never split."),
    ("Verdict", "DeLong's interval for AUC and the Mann–Whitney test must agree, at the 5% level."),
    ("Ranges", "95%: Wilson's for rates, DeLong's for AUC, and a bootstrap of whole rows for money."),
    ("Expected gain", "Cross-fitted: the cut-off is chosen on some rows and valued on the others."),
    ("Weak groups", "AUC within a group against the other groups', with Holm's correction."),
    ("Cause", "The file shows who had the outcome, and not what acting would have changed."),
)


def _against_no_model(view: BinaryView, *keys: str) -> str:
    """The first of these measures that is defined."""
    measure = next(MEASURES[key] for key in keys if MEASURES[key].compute(view) is not None)
    return f"{measure.name} is {measure.reading(view)}, against {measure.chance_reading(view)} with no model."


def _rival(view: BinaryView) -> AucComparison:
    return next(iter(comparison.challengers(view).values()))


def _can_draw(view: BinaryView) -> bool:
    """A report cannot hold the model's lists twice: on all its rows, and on those that it shares with a rival."""
    return view.exact is view or view.card in (_rival(view).first, _rival(view).second)


_SLIDES: tuple[Section[BinaryView], ...] = (
    Section("roc", "ROC", lambda view: _against_no_model(view, "auc"), curves.roc),
    Section(
        "precision-recall",
        "Precision and recall",
        lambda view: _against_no_model(view, "average_precision"),
        curves.precision_recall,
    ),
    Section("calibration", "Calibration", trust.calibration, decision.calibration),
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
    ),
    Section(
        "models",
        "The models compared",
        comparison.headline,
        lambda view: (
            decision.gains_together(*comparison.sides(view, _rival(view)))
            if _can_draw(view)
            else decision.paired_tests(view)
        ),
        lambda view: [
            comparison.at_this_length(view, _rival(view)) if _can_draw(view) else comparison.basis(view, _rival(view))
        ],
    ),
)


def sections(start: BinaryView) -> list[Section[BinaryView]]:
    ranks = start.card.can_rank
    wanted = dict.fromkeys(("roc", "precision-recall", "ranking"), ranks)
    wanted["calibration"] = ranks and start.card.calibration is not None and start.counts.row_count >= _FEWEST_FOR_BANDS
    wanted["models"] = start.counts.has_both_classes and bool(comparison.challengers(start))
    return [replace(section, appendix=True) for section in _SLIDES if wanted.get(section.key, True)] + closing_slides(
        _METHOD
    )


KEYS = tuple(section.key for section in _SLIDES) + CLOSING_KEYS
