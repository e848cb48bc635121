"""Bands of score written as text, such as "600–649", "<500", "700+" and "(0.1, 0.2]"."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

Span = tuple[float, float]  # an open end is infinite

_NUMBER = r"(-?(?:\d{1,3}(?:,\d{3})+|\d*\.?\d+)|[-+]?inf) ?%?"
_TO = r" ?(?:-|to|bis|à|\.\.|-<|to <|to under) ?"
_FORMS = {
    "span": rf"{_NUMBER}{_TO}{_NUMBER}|[\[(] ?{_NUMBER} ?[,;] ?{_NUMBER} ?[\])\[]",
    "under": rf"(?:<|under|below|less than) ?{_NUMBER}",
    "up to": rf"(?:<=|≤|up to) ?{_NUMBER}|{_NUMBER} (?:or|and) (?:less|under|below|lower)",
    "over": rf"(?:>|over|above|more than) ?{_NUMBER}",
    "from": rf"(?:>=|≥|from) ?{_NUMBER}|{_NUMBER}(?: ?\+| (?:or|and|&) (?:more|over|above|higher|up))",
    "only": _NUMBER,
}
_PLACE = re.compile(r"^(?:\d\d?|[a-z])[.:)] +")  # such as "01. ", which keeps the bands in order in a pivot table
_NO_SCORE = re.compile(r"|missing|none|no ?(score|hit)|not scored|unscored|thin file|unknown|n/?a|null")


def _form_of(label: str) -> tuple[str, list[float]] | None:
    text = _PLACE.sub("", re.sub("[‐-―−]", "-", " ".join(label.lower().split())))  # noqa: RUF001
    for form, pattern in _FORMS.items():
        if found := re.fullmatch(pattern, text):
            return form, [float(each.replace(",", "")) for each in found.groups() if each]
    return None


def read_spans(labels: Sequence[str]) -> dict[str, Span] | None:
    """Read each label that gives a band. None unless all that give a score do, and no two overlap."""
    forms = {label: _form_of(label) for label in labels if not _NO_SCORE.fullmatch(label.strip().lower())}
    known = {label: form for label, form in forms.items() if form}
    if len(known) < max(len(forms), 2) or all(form == "only" for form, _ in known.values()):
        return None
    spans = {}
    for label, (form, ends) in known.items():
        low, high = min(ends), max(ends)
        spans[label] = -math.inf if form in ("under", "up to") else low, math.inf if form in ("over", "from") else high
    for label, (form, _) in known.items():
        # "<500" beside "500–549" ends at 499, and ">649" beside "600–649" starts at 650.
        if _step(spans) and form in ("under", "over"):
            low, high = spans[label]
            spans[label] = low + 1, high - 1
    rising = sorted(spans.values())
    return spans if all(one != two and one[1] <= two[0] for one, two in pairwise(rising)) else None


def _step(spans: dict[str, Span]) -> bool:
    """Whether the scores are whole, as one band then ends a point before the next begins."""
    return any(two[0] - one[1] == 1 for one, two in pairwise(sorted(spans.values())))


def scores_of(spans: dict[str, Span], low_is_likelier: bool) -> dict[str, float]:
    """Score each band by the end that a cut-off would name. Chances take the middle, which is nearer their mean."""
    ends = sorted({end for span in spans.values() for end in span if math.isfinite(end)})
    if ends[0] >= 0 and ends[-1] <= 1 and not any("%" in label for label in spans):
        return {label: round((max(low, 0) + min(high, 1)) / 2, 12) for label, (low, high) in spans.items()}
    scores: dict[str, float] = {}
    # From the likeliest end, so that an open band comes last, and can be set past its neighbour.
    for label in sorted(spans, key=spans.__getitem__, reverse=not low_is_likelier):
        own, other = spans[label][:: -1 if low_is_likelier else 1]
        score = own if math.isfinite(own) else other
        scores[label] = score + (score in scores.values()) * (1 if low_is_likelier else -1)
    return scores
