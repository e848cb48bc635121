"""The columns in which a model's tools say why each row has its score. They are never scores, outcomes or groups.

Patterns match a name as `names.plain` gives it.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

import numpy as np

from ..tables import Table
from ..tables.names import plain, words
from . import signals

ReasonPart = Literal["name", "value", "strength", "other"]

_SHAP = "(?:(?:tree |kernel )?shap|shapley)(?: values?| vals?| contrib(?:ution)?s?)?"
_MAYBE_SHAP = "(?:feature |pred |prediction )?(?:contrib|contribs|contributions?|attributions?)"
_OF_A_FEATURE = [
    (re.compile(pattern), is_sure)
    for kind, is_sure in ((_SHAP, True), (_MAYBE_SHAP, False))
    for pattern in (f"(?:.+ )?{kind}(?: of| for)? (?P<feature>.+)", f"(?P<feature>.+?) {kind}")
]
_BIAS = "bias(?: term)?|biasterm"
_NO_FEATURE = re.compile(f"{_BIAS}|base(?: values?|line)?|expected value|intercept|remaining total|sum|total|values?")
_ALL_IN_ONE = re.compile(f"{_SHAP}|(?:feature |prediction )contributions|base values?|{_BIAS}")

_RANKED = "top|main|primary|secondary|key|first|second|third"
_OF_THE_MODEL = "shap|model|score|prediction|adverse action|aa"
_REASON = re.compile(
    f"(?P<lead>(?:(?:{_RANKED}|{_OF_THE_MODEL}|bottom|positive|negative|risk) )*)"
    "(?P<noun>reasons?|rc|explanations?|drivers?|factors?|features?|codes?|value)(?: (?P<part>.+))?"
)
_PARTS: Mapping[ReasonPart, re.Pattern[str]] = {
    "name": re.compile("(?:feature |variable )?(?:name)?|feature|variable|codes?|text|desc|description"),
    "value": re.compile("(?:actual |feature |input )?value"),
    "strength": re.compile(f"strength|impact|effect|weight|score|points|importance|{_SHAP}|contrib(?:ution)?"),
    "other": re.compile("qualitative strength|label|direction|sign|all ngrams"),
}


class ReasonColumn(NamedTuple):
    slot: str  # the same for the columns of one reason
    part: ReasonPart


class Explanations(NamedTuple):
    reasons: Mapping[str, ReasonColumn]
    contributions: Mapping[str, str]  # a column of numbers for each feature, with that feature's name
    by_products: frozenset[str]  # such as the base value

    @property
    def columns(self) -> set[str]:
        return {*self.reasons, *self.contributions, *self.by_products}


def explanations_in(table: Table) -> Explanations:
    reasons = {name: found for name in table.columns if (found := _as_reason(table, name))}
    named = {each.slot for each in reasons.values() if each.part == "name"}
    reasons = {name: each for name, each in reasons.items() if each.slot in named}
    free = [name for name in table.columns if name not in reasons]
    contributions = _named_contributions(table, free) or dict(_before_a_bias(table, free))
    by_products = {name for name, feature in contributions.items() if _NO_FEATURE.fullmatch(plain(feature))}
    by_products |= {n for n in free if _ALL_IN_ONE.fullmatch(plain(n)) and (contributions or re.match(_SHAP, plain(n)))}
    if reasons:  # H2O's ranked contributions end with it too
        by_products |= {name for name in free if plain(name) in ("bias term", "biasterm")}
    contributions = {name: feature for name, feature in contributions.items() if name not in by_products}
    return Explanations(reasons, contributions, frozenset(by_products))


def _as_reason(table: Table, name: str) -> ReasonColumn | None:
    """A loan has a "reason" and a car a "main driver", so a name alone is enough only where it leaves no such doubt."""
    numbers = [word for word in plain(name).split() if word.isdigit()]
    match = _REASON.fullmatch(" ".join(word for word in plain(name).split() if not word.isdigit()))
    if match is None or len(numbers) > 1:
        return None
    lead, noun, said = match["lead"].strip(), match["noun"].removesuffix("s"), match["part"] or ""
    part = next((part for part, pattern in _PARTS.items() if pattern.fullmatch(said)), None)
    if noun == "value":  # H2O's "top_value_1" goes with "top_feature_1"
        noun, part = "feature", "strength" if lead and not said else None
    if part is None:
        return None
    if part == "name":
        column = table.sample.column(name)
        is_sure = {
            "reason": bool(lead or numbers or said.startswith("code")),
            "explanation": bool(lead or numbers),
            "rc": bool(numbers),
            "code": "adverse" in lead or "aa" in lead.split(),
        }.get(noun, bool(words(lead) & {"top", "bottom", "shap", "model", "score", "prediction"}))
        if not (is_sure or _names_columns(table, name)) or column.kind == "date" or signals.has_fractions(column):
            return None
    return ReasonColumn(" ".join([lead, noun, *numbers]), part)


def _names_columns(table: Table, name: str) -> bool:
    column = table.sample.column(name)
    labels = set(map(plain, column.categories[:200])) if column.kind == "category" else set()
    return len(labels) > 1 and 2 * len(labels & set(map(plain, table.columns))) >= len(labels)


def _is_signed(table: Table, name: str) -> bool:
    """Contributions push both ways, or not at all if the model never uses the feature."""
    values = signals.finite(table.sample.column(name))
    return bool(len(values)) and bool(not values.any() or (values.min() < 0 and np.any(values % 1)))


def _feature_in(table: Table, name: str, feature: str) -> str:
    """Spell a feature as the file's own column of it does, or else as it stands within `name`."""
    own = next((other for other in table.columns if other != name and plain(other) == feature), None)
    within = re.search(r"[\W_]*".join(map(re.escape, feature.split())), name, re.IGNORECASE)
    return own or (within[0] if within else feature)


def _named_contributions(table: Table, free: list[str]) -> dict[str, str]:
    """A pension has contributions too, but they are not below zero."""
    sure: dict[str, str] = {}
    maybe: dict[str, str] = {}
    for name in free:
        if "shap" in (text := plain(name)) or "trib" in text:
            matches = ((pattern.fullmatch(text), is_sure) for pattern, is_sure in _OF_A_FEATURE)
            match, is_sure = next((each for each in matches if each[0]), (None, False))
            if match and table.sample.column(name).kind in ("number", "empty"):
                (sure if is_sure else maybe)[name] = _feature_in(table, name, match["feature"])
    signed = sum(_is_signed(table, name) for name in maybe)
    return sure | (maybe if signed >= max(len(maybe) / 2, 2) else {})


def _before_a_bias(table: Table, free: list[str]) -> Iterator[tuple[str, str]]:
    """H2O and XGBoost name each contribution as its feature, and end the row of them with a constant."""
    end = next((name for name in free if re.fullmatch(_BIAS, plain(name))), None)
    if end is None or len(np.unique(signals.finite(table.sample.column(end)).round(4))) != 1:
        return
    run: dict[str, str] = {}
    for name in reversed(free[: free.index(end)]):
        if (
            name in run.values()
            or not _is_signed(table, name)
            or signals.is_plainly_a_score(table.sample.column(name), None)
        ):
            break
        # Beside the features themselves, a second column of one name is given a number.
        stem = re.sub(r"([._ ]?\(?\d\)?)$", "", name)
        run[name] = stem if stem in table.columns else name
    yield from reversed(run.items())
