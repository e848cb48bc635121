"""The slides for several classes."""

from ...document.section import Section, as_the
from ..loss import slides
from . import charts, wording
from .view import MulticlassView

_METHOD = (
    ("Verdict", "A paired test, at the 5% level, of costs or else mistakes, against today's labels and no model."),
    (
        "Ranges",
        "95%: Wilson's for shares, and Student's for the difference in cost. The cheapest share is cross-fitted.",
    ),
    ("Means over classes", "A class for which a measure is undefined is left out of its mean."),
    ("Confidence", "The probability of the predicted class. Equal confidences are never split."),
    ("Weak groups", "Each group's commonest class and sureness, with Holm's correction."),
)

CONFIDENCE: Section[MulticlassView] = Section(
    "confidence",
    "How much to automate",
    wording.automation,
    charts.confidence_curve,
    wording.automation_detail,
    applies=lambda view: view.card.by_confidence is not None,
    serves=lambda view: ("chart",) if view.has_costs else (),
    say="The model need not decide everything. The share is the room's choice.",
    questions=lambda _: [("Are people always right?", "No. The file cannot say how they do on the hard ones.")],
)
CLASSES: Section[MulticlassView] = Section(
    "classes",
    "Class by class",
    wording.best_and_worst,
    charts.class_bars,
    wording.behind_the_shares,
    applies=wording.shown_classes,
    serves=as_the("spare chart"),
    say="An overall figure hides the classes that fail.",
)
_MIX_UPS: Section[MulticlassView] = Section(
    "mix-ups",
    "The commonest mix-ups",
    wording.commonest_mix_up,
    charts.mix_ups,
    lambda view: [wording.share_of_mistakes(view, charts.MOST_MIX_UPS)],
    on_request=lambda view: view.has_costs and CONFIDENCE.applies(view),
    say="Ask which of these would really hurt. They seldom all cost the same.",
)
_MATRIX: Section[MulticlassView] = Section(
    "matrix",
    "The confusion matrix",
    lambda view: charts.largest(view, "Real against predicted"),
    charts.small_matrix,
    applies=wording.shown_classes,
    appendix=True,
)
_PER_CLASS: Section[MulticlassView] = Section(
    "per-class",
    "Measures by class",
    lambda view: charts.largest(view, "Precision, recall and F1"),
    lambda view: charts.per_class(view, charts.MOST_IN_MATRIX),
    applies=wording.shown_classes,
    appendix=True,
)
ROC = Section("roc", "ROC", charts.auc_headline, charts.roc, applies=charts.class_aucs, appendix=True)
COST = slides.cost_slide(charts.cost_curve, lambda view: [wording.cost(view), wording.assumptions(view)])
MODELS = slides.models_slide(charts.model_bars)
_VERDICT = slides.verdict_slide(charts.fact_box, wording.behind_the_verdict)
_MEETING = _VERDICT, CONFIDENCE, CLASSES, _MIX_UPS, COST
SLIDES = slides.whole_story(_MEETING, (_MATRIX, _PER_CLASS, ROC), MODELS, _METHOD, wording.assumptions)
TEXT = slides.text_report(_MEETING)
