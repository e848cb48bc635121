"""Each fault that a group can have, in words: what it is, what shows it, and what to do."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ...document import blocks
from ...document.blocks import Block, titled
from ...document.charts import Cell, ReportTable
from ...stats.groups import Fault, Group, Sign
from ...text.numbers import about, capital, estimate, in_hundred
from ...text.sentences import GROUP_LABELS
from .view import View

_MOST_ON_A_SLIDE = 3


class Words(NamedTuple):
    label: str
    claim: str  # completes "The model … where region is “south”"
    evidence: Callable[[View, Sign], str]  # an estimate has two figures, so that it gives away no row
    meanwhile: str  # completes "Until then, …"


def _cases(view: View, sign: Sign) -> str:
    seen = view.words.n_cases(sign.seen) if sign.seen else f"no {view.words.all_cases}"
    return f"the group has {seen}, and the same scores elsewhere would bring {about(sign.expected)}"


def _times_the_cases(view: View, sign: Sign) -> str:
    ratio = min(max(sign.seen / max(sign.expected, 1e-9), 0.1), 10)
    tenths = round(10 * ratio) - 10
    if ratio >= 1.95:
        gap = f"{'about' if ratio < 10 else 'over'} {ratio:.0f} times as many {view.words.all_cases} as"
    else:
        gap = f"about {abs(tenths)}0% {'more' if tenths > 0 else 'fewer'} {view.words.all_cases} than"
    return f"the group has {gap} the same scores elsewhere would bring" if tenths else ""


def _order(view: View, sign: Sign) -> str:
    return (
        f"a {view.words.case} outranks another {view.words.row} {in_hundred(sign.seen)} times in 100, "
        f"and with the same scores elsewhere {in_hundred(sign.expected)}"
    )


def _lean(view: View, sign: Sign) -> str:
    gap = abs(sign.seen - sign.expected)
    share = f" ({estimate(100 * gap / sign.expected)}%)" if sign.expected > 0 and sign.seen >= 0 else ""
    return f"by about {view.rough_figure(gap)}{share} on average"


def _against(measure: str, other: str) -> Callable[[View, Sign], str]:
    def evidence(view: View, sign: Sign) -> str:
        return f"{measure.format(view.rough_figure(sign.seen))}, against {view.rough_figure(sign.expected)} {other}"

    return evidence


_MISS, _WRONG, _SHORT = (
    "it misses by about {} on average",
    "{} of its answers are wrong",
    "it falls {} short of the ideal",
)
_AS_SURE = _against(_WRONG, "when it is as sure elsewhere")

FAULTS: Mapping[Fault, Words] = {
    "scored_too_low": Words("Scored too low", "scores too low", _cases, "expect the list to miss {cases} {there}"),
    "scored_too_high": Words("Scored too high", "scores too high", _cases, "expect more wasted effort {there}"),
    "score_tells_little": Words("Score tells little", "tells little", _order, "don't go by the score alone {there}"),
    "runs_low": Words("Predicted too low", "predicts too low", _lean, "raise its predictions{how_far} {there}"),
    "runs_high": Words("Predicted too high", "predicts too high", _lean, "lower its predictions{how_far} {there}"),
    "loses_to_average": Words(
        "Worse than its average",
        "does worse than the group's own average",
        _against(_MISS, "for that average"),
        "use the group's average {there}",
    ),
    "larger_errors": Words(
        "Larger misses",
        "misses by more, also in proportion,",
        _against(_MISS, "elsewhere"),
        "allow a wider margin {there}",
    ),
    "too_sure": Words("Too sure", "is too sure of itself", _AS_SURE, "have people check more of its answers {there}"),
    "too_unsure": Words("Too unsure", "is less sure than it could be", _AS_SURE, "fewer answers need checking {there}"),
    "loses_to_commonest": Words(
        "Worse than one answer",
        "does worse than always giving the group's commonest class",
        _against(_WRONG, "for that class"),
        "give the commonest class {there}, or have people decide",
    ),
    "like_guessing": Words(
        "Little better than guessing",
        "does little better than guessing",
        _against(_WRONG, "if they were shuffled"),
        "have people decide {there}",
    ),
    "loses_to_random": Words(
        "Worse than random",
        "does worse than a random order",
        _against(_SHORT, "for a random order"),
        "don't use its order {there}",
    ),
    "like_random": Words(
        "Little better than random",
        "does little better than a random order",
        _against(_SHORT, "for a random order"),
        "don't count on its order {there}",
    ),
}


_OF_RISK = {
    "scored_too_low": Words(
        "Risk understated", "understates the risk", _cases, "expect more {cases} {approved} {there}"
    ),
    "scored_too_high": Words(
        "Risk overstated", "overstates the risk", _cases, "expect more good ones {declined} {there}"
    ),
}


def _words(view: View, group: Group[Any]) -> Words:
    """A code is about the chance of a case. Where low scores come first, too high a chance is too low a score."""
    assert group.sign is not None
    fault, counts = group.sign.fault, view.score_counts
    if fault in _OF_RISK and view.words.turns_away:
        return _OF_RISK[fault]
    if fault in _OF_RISK and counts and counts.lower_is_likelier:
        other = FAULTS["scored_too_low" if fault == "scored_too_high" else "scored_too_high"]
        return other._replace(meanwhile=FAULTS[fault].meanwhile)
    return FAULTS[fault]


def label(view: View, group: Group[Any]) -> str:
    if group.explained_by:
        return f"Explained by {view.words.names.column(group.explained_by)}"
    return _words(view, group).label if group.sign else GROUP_LABELS[group.status]


def where(view: View, group: Group[Any]) -> str:
    return view.words.names.where(group.column, group.group, view.words.all_rows)


def claim(view: View, group: Group[Any]) -> str:
    return f"{_words(view, group).claim} {where(view, group)}"


def evidence(view: View, group: Group[Any]) -> str:
    """Give the figures that show a fault. Where a report must hide the group's, it has at most a rough ratio."""
    if group.sign and group in view.shown_groups:
        return _words(view, group).evidence(view, group.sign)
    return _times_the_cases(view, group.sign) if group.sign and _words(view, group).evidence is _cases else ""


def finding(view: View, group: Group[Any]) -> str:
    if not group.sign:
        return ""
    other = group.explained_by and view.words.names.column(group.explained_by)
    echo = f" The weaker groups of {other} account for that." if other else ""
    return f"The model {': '.join(filter(None, [claim(view, group), evidence(view, group)]))}.{echo}"


def meanwhile(view: View, group: Group[Any], there: str = "there") -> str:
    said = view.words
    is_priced = view.decision.contest.gain is not None  # then the cheapest prediction is not the average
    how_far = " by that much" if evidence(view, group) and not is_priced else ""
    return _words(view, group).meanwhile.format(
        cases=said.all_cases, approved=said.approved, declined=said.declined, how_far=how_far, there=there
    )


def table(view: View, *, in_full: bool = False) -> ReportTable | None:
    """List the weaker groups: the first few, or all of them with what to do."""
    rows: list[list[Cell]] = [
        [
            view.words.names.title(each.column, each.group),
            label(view, each),
            capital(evidence(view, each)) or "Left out, to hide single rows",
            *[capital(meanwhile(view, each))] * in_full,
        ]
        for each in view.weaker_groups[: None if in_full else _MOST_ON_A_SLIDE]
    ]
    header = ["Where", "What is wrong", "What shows it", *["Until it is corrected"] * in_full]
    return ReportTable(header, rows, stress=1, prose=True) if rows else None


def overview(view: View) -> Block | None:
    """For a page: every weaker group, if the sentence about the first leaves some out."""
    grid = table(view, in_full=True) if len(view.weaker_groups) > 1 else None
    return titled("Every weaker group", blocks.table(grid)) if grid else None


def column_fields(view: View) -> dict[str, list[str]]:
    return {"columns_screened": list(view.groups.screened), "columns_from_outcome": list(view.groups.from_outcome)}


def fields(view: View, group: Group[Any]) -> dict[str, Any]:
    """Give the fields that a group has in the JSON of every task."""
    return {
        "fault": group.sign and group.sign.fault,
        "finding": finding(view, group) or None,
        "explained_by": group.explained_by,
    }
