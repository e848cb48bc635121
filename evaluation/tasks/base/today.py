"""Finding the column that holds today's method, for any task."""

from collections.abc import Callable
from typing import NamedTuple

from ...data import Predictions
from ...data.grouping import feature_columns
from ...memo import Memo
from ...options import Options
from ...tables.names import words

_NOW = words("today todays current currently existing incumbent legacy old manual expert human")
_METHOD = words(
    "rule rules method model pick picked picks selected chosen flagged targeted forecast prediction "
    "label labels ranking declined declines rejected"
)
# A customer too can have a current plan, policy or order.
_MAYBE_METHOD = words(
    "policy process system selection listed list flag decision estimate plan order rank approved accepted"
)
_FILLER = words("s is by the in on our")
_ALONE = words("baseline benchmark naive today incumbent legacy rule picked planner")
_MAYBE_ALONE = words("current declined")
_EARLIER, _PERIODS = words("last previous prior"), words("year month week quarter period")


class Candidate(NamedTuple):
    column: str
    is_plain: bool  # its name leaves no doubt, so it is used unasked


def _candidate(name: str) -> Candidate | None:
    said = words(name) - _FILLER
    if said & _NOW and said & (_METHOD | _MAYBE_METHOD):
        is_todays = "todays" in said or words(name) >= {"today", "s"}
        return Candidate(name, said <= _NOW | _METHOD | (_MAYBE_METHOD if is_todays else set()))
    is_earlier = said & _EARLIER and said & _PERIODS
    return Candidate(name, False) if said & _ALONE or is_earlier or (len(said) == 1 and said <= _MAYBE_ALONE) else None


def _found(predictions: Predictions, fits: Callable[[str], bool]) -> Candidate | None:
    """Find a column that is named like today's method and whose values `fits` accepts. Two plain ones are a doubt."""
    found = [each for name in feature_columns(predictions) if (each := _candidate(name)) and fits(name)]
    plain = [each for each in found if each.is_plain]
    return plain[0] if len(plain) == 1 else Candidate((plain or found)[0].column, False) if found else None


def candidate(predictions: Predictions, options: Options, memo: Memo, fits: Callable[[str], bool]) -> Candidate | None:
    """Give the column that looks like today's method, unless the user has said what that is."""
    if options.get("today") is not None or options.get("today_threshold") is not None:
        return None
    return memo.get("today", None, lambda: _found(predictions, fits))


def column(predictions: Predictions, options: Options, memo: Memo, fits: Callable[[str], bool]) -> str | None:
    if named := options.get("today"):
        return predictions.table.find(named, "today")
    found = candidate(predictions, options, memo, fits)
    return found.column if found and found.is_plain else None
