"""The technical appendix for a yes/no model."""

from dataclasses import replace

from ...document.charts import measures_table
from ..base.slides import CLOSING_KEYS, closing_beats
from ..base.story import Beat
from .analysis.comparison import AucComparison
from .charts import curves, decision, tables
from .measures import AT_THE_CUT_OFF, MEASURES, OVER_ALL_CUT_OFFS
from .view import Scene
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


def _against_no_model(at: Scene, *keys: str) -> str:
    """The first of these measures that is defined."""
    measure = next(MEASURES[key] for key in keys if MEASURES[key].compute(at) is not None)
    return f"{measure.name} is {measure.reading(at)}, against {measure.chance_reading(at)} with no model."


def _rival(at: Scene) -> AucComparison:
    return next(iter(comparison.rivals(at).values()))


def _can_draw(at: Scene) -> bool:
    """A report cannot hold the model's lists twice: on all its rows, and on those that it shares with a rival."""
    return at.exact is at or at.card in (_rival(at).first, _rival(at).second)


_BEATS: tuple[Beat[Scene], ...] = (
    Beat("roc", "ROC", lambda at: _against_no_model(at, "auc"), curves.roc),
    Beat(
        "precision-recall",
        "Precision and recall",
        lambda at: _against_no_model(at, "average_precision"),
        curves.precision_recall,
    ),
    Beat("calibration", "Calibration", trust.calibration, decision.calibration),
    Beat("matrix", "The confusion matrix", the_list.accuracy, tables.matrix),
    Beat(
        "measures",
        "Measures at the cut-off",
        lambda at: _against_no_model(at, "precision", "accuracy"),
        lambda at: measures_table(at, AT_THE_CUT_OFF),
    ),
    Beat(
        "ranking",
        "Measures over all cut-offs",
        lambda at: _against_no_model(at, "log_loss", "auc"),
        lambda at: measures_table(at, OVER_ALL_CUT_OFFS),
    ),
    Beat(
        "models",
        "The models compared",
        comparison.headline,
        lambda at: (
            decision.gains_together(*comparison.sides(at, _rival(at))) if _can_draw(at) else decision.paired_tests(at)
        ),
        lambda at: [comparison.at_this_length(at, _rival(at)) if _can_draw(at) else comparison.basis(at, _rival(at))],
    ),
)


def beats(start: Scene) -> list[Beat[Scene]]:
    ranks = start.card.can_rank
    wanted = dict.fromkeys(("roc", "precision-recall", "ranking"), ranks)
    wanted["calibration"] = ranks and start.card.calibration is not None and start.counts.row_count >= _FEWEST_FOR_BANDS
    wanted["models"] = start.counts.has_both_classes and bool(comparison.rivals(start))
    return [replace(beat, appendix=True) for beat in _BEATS if wanted.get(beat.key, True)] + closing_beats(_METHOD)


KEYS = tuple(beat.key for beat in _BEATS) + CLOSING_KEYS
