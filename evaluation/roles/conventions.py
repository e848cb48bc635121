"""How modelling tools name the columns that they add. Supporting another tool is one more entry here.

Patterns match a whole name as `names.plain` gives it, so "P (Churn=Yes)" is "p churn yes". A leading "$" stays.
`{outcome}` stands for the name of the outcome column, and `{class}` for one of its values.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from ..tables.names import PROBABILITY_WORDS, plain

Part = Literal["class_probability", "probability", "predicted", "confidence", "other"]


@dataclass(frozen=True)
class Convention:
    tool: str
    class_probability: tuple[str, ...] = ()  # one column for each class
    probability: tuple[str, ...] = ()  # of the positive class
    predicted: tuple[str, ...] = ()  # the predicted label
    confidence: tuple[str, ...] = ()  # the probability of whichever class was predicted
    other: tuple[str, ...] = ()  # written by the tool, and neither a score nor a feature


_PROBABILITY = f"({'|'.join(sorted(PROBABILITY_WORDS))})"

CONVENTIONS = (
    Convention(
        "scikit-learn",
        class_probability=(
            "(class )?{class}",
            f"(.+ )?{_PROBABILITY}( of| for)?( class| {{outcome}})? {{class}}",
            f"(class |{{outcome}} )?{{class}} {_PROBABILITY}",
        ),
    ),
    Convention("H2O", class_probability=("(.+ )?p {class}",), predicted=("predict",), other=("cal p .+",)),
    Convention("tidymodels", class_probability=("pred {class}",), predicted=("pred class",)),
    Convention(
        "PyCaret",
        class_probability=("(prediction )?score {class}",),
        predicted=("prediction label",),
        confidence=("prediction score",),
    ),
    Convention(
        "Azure ML",
        class_probability=("scored probabilities( for class)? {class}", "{class} predicted proba"),
        probability=("scored probabilities",),
        predicted=("scored labels?", "{outcome} predicted"),
    ),
    Convention(
        "KNIME",
        class_probability=("p {outcome} {class}",),
        predicted=("prediction {outcome}",),
        confidence=("prediction {outcome} confidence",),
    ),
    Convention("RapidMiner", class_probability=("confidence {class}",), predicted=("prediction {outcome}",)),
    Convention(
        "SAS",
        class_probability=("p {outcome} ?{class}", "ip {class}"),
        probability=("em eventprobability",),
        predicted=("[ip] {outcome}", "into", "em classification"),
        confidence=("em probability",),
        other=("[fru] {outcome}", "[rv] {outcome} ?{class}", "from", "warn", "level"),
    ),
    Convention(
        "SPSS",
        class_probability=(r"\$[a-z]{1,3}p {class}",),
        probability=(r"\$[a-z]{1,3}[ra]p .+",),
        predicted=(r"\$([a-z]|x[frs]|knn) {outcome}",),
        confidence=(r"\$([a-z]|x[fs]|knn)[cp] {outcome}",),
        other=(r"\$[a-z]i {outcome}",),
    ),
    Convention(
        "Weka",
        class_probability=("distribution {class}",),
        predicted=("classification",),
        confidence=("prediction",),
        other=("error",),
    ),
    Convention("ML.NET", probability=("probability",), predicted=("assigned", "predicted ?label"), other=("log loss",)),
    Convention(
        "DataRobot",
        class_probability=("{outcome} {class} prediction", "prediction {class}"),
        probability=("cross validation prediction",),
        predicted=("{outcome} prediction",),
        other=("threshold", "positive class", "deployment approval status", "prediction status"),
    ),
    Convention("Spark", probability=("probability",), predicted=("prediction",), other=("raw ?prediction",)),
)


def follows(name: str, part: Part, outcome: str | None = None, label: str | None = None) -> bool:
    """Whether some tool would give this name to that part of its output. None stands for any outcome or class."""
    return _pattern(part, outcome, label).fullmatch(_spelled(name)) is not None


def is_built_from(name: str, outcome: str) -> bool:
    """Whether a tool built this name from that column's, as in "P_BAD1", "F_BAD" or "Prediction (Churn)"."""
    if not plain(outcome) or plain(outcome) not in plain(name):
        return False
    return any(_pattern(part, outcome, None, naming_outcome=True).fullmatch(_spelled(name)) for part in get_args(Part))


def _spelled(name: str) -> str:
    return "$" * name.startswith("$") + plain(name)


@lru_cache(maxsize=4_000)
def _pattern(part: Part, outcome: str | None, label: str | None, naming_outcome: bool = False) -> re.Pattern[str]:
    patterns = [pattern for convention in CONVENTIONS for pattern in getattr(convention, part)]
    if naming_outcome:
        patterns = [pattern for pattern in patterns if "{outcome}" in pattern and _PROBABILITY not in pattern]
    joined = "|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)"
    for placeholder, value in (("{outcome}", outcome), ("{class}", label)):
        joined = joined.replace(placeholder, ".+" if value is None else re.escape(plain(value)) or "(?!)")
    return re.compile(joined)
