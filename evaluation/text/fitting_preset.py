"""Which ready-made words suit an outcome, going by its column's name and its label."""

from .grammar import words_of

_SIGNS = {
    "Sales leads": "bought buy buyer purchase purchased converted conversion subscribed",
    "Churn": "churn churned churner exited",
    "Fraud": "fraud frauds fraudulent",
    "Credit": "default defaults defaulted defaulter delinquent",
    "Quality control": "defect defects defective faulty",
}
_YES = {"1", "true", "yes", "y", "t"}
_NEGATIONS = {"no", "not", "non", "never", "without", "free"}


def fitting_preset(column: str, label: str) -> str | None:
    """Name the preset for the rows whose `column` is `label`. None unless exactly one fits, the right way round."""
    said = words_of(column if label.strip().lower() in _YES else label)
    fitting = [name for name, signs in _SIGNS.items() if said & set(signs.split())]
    return fitting[0] if len(fitting) == 1 and not said & _NEGATIONS else None
