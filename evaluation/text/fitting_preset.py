"""Which ready-made words suit an outcome, going by its column's name and its label."""

import re

_SIGNS = {
    "Sales leads": "bought buy buyer purchase purchased converted conversion subscribed",
    "Churn": "churn churned churner exited",
    "Fraud": "fraud frauds fraudulent",
    "Credit": "default defaults defaulted defaulter delinquent",
    "Quality control": "defect defects defective faulty",
}
_YES = {"1", "true", "yes", "y", "t"}
_NEGATIONS = {"no", "not", "non", "never", "without", "free"}


def _words_of(text: str) -> set[str]:
    return set(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def fitting_preset(column: str, label: str) -> str | None:
    """Name the preset for the rows whose `column` is `label`. None unless exactly one fits, the right way round."""
    said = _words_of(column if label.strip().lower() in _YES else label)
    fitting = [name for name, signs in _SIGNS.items() if said & set(signs.split())]
    return fitting[0] if len(fitting) == 1 and not said & _NEGATIONS else None
