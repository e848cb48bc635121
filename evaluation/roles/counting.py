"""Whether each line of a table stands for several rows, and whether its outcome is then a number of cases."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from ..findings import Finding
from ..tables import Table, names
from ..tables.names import plain, words
from ..tables.phrases import quoted
from . import relations, signals
from .classes import read_classes
from .declared import Reason
from .finder import RoleFinder
from .groups import id_columns, is_row_number
from .task import find_task

_HOW_MANY = words("n nb no num number count counts cnt freq frequency anzahl nombre effectif cantidad aantal")
_FILLER = words("of the all star 1")
_ROWS = words(
    "row rows record records observations samples total totals size volume population loans accounts applications "
    "applicants customers clients leads users people members patients contacts transactions policies orders "
    "employees students visitors recipients kunden"
)
_CASES = words(
    "bads defaults defaulters events cases positives responders responses conversions converters buyers purchases "
    "churners leavers cancellations frauds claims clicks deaths defects failures successes wins hits ausfalle"
)
_BANDS = words("band bin bucket decile grade group segment tier")
_SUMMARIES = words("rate ratio pct percent share cum cumulative lift gain gains ks woe iv odds goods good")
_OUTCOME_WORDS = names.EVENT_WORDS | names.TRUTH_WORDS | {"event"}
_MOST_COLUMNS, _MOST_LINES_SEEN, _MOST_LABELS = 30, 20_000, 20
_LINES_OF_A_SUMMARY = 200


@dataclass(frozen=True)
class Counting:
    count: Reason
    cases: Reason | None = None  # the outcome, if it is the number of cases among a line's rows
    summaries: frozenset[str] = frozenset()  # columns worked out from that number, which describe no row


def find_counting(finder: RoleFinder) -> Counting | None:
    table, chosen = finder.table, finder.roles.count
    if chosen:
        count = Reason.chosen("count", table.find(chosen, "count"))
        if count.value in (*finder.chosen, *(each.value for each in (finder.actual, *finder.groups.values()) if each)):
            cause = f"The column {quoted(count.value)} cannot be the count, as it has another role."
            raise InputError(cause, "Choose a different column for one of them.", setting="count")
        return _as_bands(finder, count) or Counting(count)
    named = [] if chosen is not None or _has_ids(table) else _named_as_counts(finder)
    if table.row_count <= _LINES_OF_A_SUMMARY and any(map(_names_cases, table.columns)):
        for name in named:
            table.column(name).numbers()  # asks whether "1.000" is a thousand, which decides if the cases fit
    why = "Its name says so, and another column holds the number of cases among them."
    bands = [
        found
        for name in named
        if np.median(_numbers(table, name)) >= 5 and (found := _as_bands(finder, Reason("count", name, why)))
    ]
    if bands:
        return bands[0] if len(bands) == 1 else None
    grouped = [name for name in named if _is_grouped(table, name)]
    why = "Its name says so, and the other columns hold each combination of values once."
    return Counting(Reason("count", grouped[0], why)) if len(grouped) == 1 else None


def unused_count(finder: RoleFinder, used: frozenset[str]) -> list[Finding]:
    """Point out a column that may count rows, in a table that does not show it."""
    is_settled = finder.roles.count is not None or "count" in finder.groups
    if is_settled or finder.roles.query or _has_ids(finder.table):
        return []
    return [
        Finding(
            "count_not_used",
            "warning" if finder.table.whole_row_count <= _LINES_OF_A_SUMMARY else "note",
            f"Each line was taken for one row. If {quoted(name)} says how many rows a line stands for, "
            "choose it as the count.",
        )
        for name in _named_as_counts(finder)
        if name not in used and words(name) - _FILLER <= _HOW_MANY | {"row", "rows"}
    ]


def question_about_bands(finder: RoleFinder) -> InputError | None:
    """For a table that could not be read, ask whether it is one of bands, if it looks like that."""
    if finder.roles.count is not None or "count" in finder.groups or finder.roles.task not in (None, "binary"):
        return None
    table, free = finder.table, _free(finder)
    outcomes = [finder.actual.value] if finder.actual else free
    if len(table.columns) > _MOST_COLUMNS or _has_labelled_outcome(finder, outcomes):
        return None
    goods = [name for name in free if words(name) & {"good", "goods"}]
    wholes = [name for name in free if name not in goods and _is_whole(table, name)]
    named, is_bare = _named_as_counts(finder), len(table.columns) == 3 and table.row_count <= _LINES_OF_A_SUMMARY
    cases = [name for name in outcomes if _is_whole(table, name) and _is_number_of_cases(finder, name, wholes)]
    choices = [
        count
        for count in wholes
        if any(_fits(table, name, count) and (is_bare or count in named or _names_cases(name)) for name in cases)
    ]
    cause = "This may be a table of bands, in which each line has a number of rows and the number of cases among them."
    if choices:
        return InputError(cause, "Which column holds the number of rows?", setting="count", choices=choices)
    if goods and (bads := next(filter(_names_cases, cases), None)):
        return InputError(cause, f"Add a column named count, which is {quoted(goods[0])} plus {quoted(bads)}.")
    return None


def _free(finder: RoleFinder) -> list[str]:
    free = finder.unclaimed(finder.actual.value if finder.actual else None)
    return [name for name in free if not signals.has_scoring_name(name)]


def _has_ids(table: Table) -> bool:
    """A line with an id is one customer, whatever is counted about them."""
    return any(not is_row_number(name) and not words(name) & _BANDS for name in id_columns(table))


def _named_as_counts(finder: RoleFinder) -> list[str]:
    def fits(name: str) -> bool:
        said = words(name) - _FILLER
        if not said or not said <= _HOW_MANY | _ROWS or finder.table.sample.column(name).kind != "number":
            return False
        return plain(name) != "no" and (said <= _HOW_MANY or _is_whole(finder.table, name))

    return list(filter(fits, _free(finder)))


def _numbers(table: Table, name: str) -> Floats:
    return np.nan_to_num(table.sample.column(name).rough_numbers(), posinf=0, neginf=0)


def _is_whole(table: Table, name: str) -> bool:
    """Mostly so: a few slips are refused later, by their lines."""
    values = _numbers(table, name)
    return table.sample.column(name).kind == "number" and np.mean((values >= 0) & (values % 1 == 0)) >= 0.7


def _fits(table: Table, cases: str, count: str) -> bool:
    part, whole = _numbers(table, cases), _numbers(table, count)
    return bool(np.mean(part <= whole) >= 0.7 and (part < whole).any())


def _names_cases(name: str) -> bool:
    """Whether it is named as a number of cases, as "bads" and "n_bad" are, but not "bad"."""
    said = words(name) - _FILLER - names.TRUTH_WORDS
    things = said - _HOW_MANY - {"total", "sum"}
    return bool(things) and (things <= _CASES or (things < said and things <= names.EVENT_WORDS | {"y", "event"}))


def _names_an_outcome(name: str) -> bool:
    return signals.names_the_truth(name) or plain(name) in names.OUTCOME_NAMES or words(name) <= names.EVENT_WORDS


def _has_labelled_outcome(finder: RoleFinder, among: list[str]) -> bool:
    def is_one(name: str) -> bool:
        column = finder.table.sample.column(name)
        if _names_cases(name) or not signals.has_few_labels(column) or signals.has_predicted_name(name):
            return False
        return read_classes(column).are_yes_no or (_names_an_outcome(name) and column.kind == "category")

    return any(map(is_one, among))


def _as_bands(finder: RoleFinder, count: Reason) -> Counting | None:
    table, is_chosen = finder.table, count.basis == "chosen"
    if finder.roles.task not in (None, "binary"):
        return None
    others = [name for name in finder.could_be_actual if name != count.value and not signals.has_scoring_name(name)]
    if finder.actual:
        pool = [finder.actual.value]
    else:
        outcomes = list(filter(_names_an_outcome, others))
        pool = list(filter(_names_cases, others)) or outcomes
        # Beside "bads", a yes/no column that is not named as an outcome may only split the bands, as in "new".
        is_summary = bool(pool) and (is_chosen or table.row_count <= _LINES_OF_A_SUMMARY)
        if _has_labelled_outcome(finder, outcomes if is_summary else others):
            return None
    is_named = bool(pool)
    pool = [name for name in pool or others * is_chosen if _is_whole(table, name)]
    pool = [name for name in pool if (is_chosen and is_named) or _fits(table, name, count.value)]
    pool = [name for name in pool if _is_number_of_cases(finder, name, [count.value])]
    if len(pool) > 1:
        cause = f"More than one column could hold the number of cases among {quoted(count.value)}."
        raise InputError(cause, "Which one says what really happened?", setting="actual", choices=pool)
    if not pool:
        return None
    why = f"It holds the number of cases among {quoted(count.value)}: those rows count as 1, and the rest as 0."
    cases = Reason("actual", pool[0], why, "chosen" if finder.actual else "recognised" if is_named else "guessed")
    return Counting(count, cases, _summaries(finder, count.value, cases.value))


def _is_number_of_cases(finder: RoleFinder, name: str, counts: list[str]) -> bool:
    """Tell it from labels that are numbers, and from amounts that the model predicts."""
    table, values = finder.table, _numbers(finder.table, name)
    distinct, is_named = len(np.unique(values)), _names_cases(name)
    predicted = [each for each in (*finder.chosen, *finder.unclaimed(name)) if signals.has_predicted_name(each)]
    if not all(signals.within_0_and_1(table.sample.column(each)) for each in predicted) and not finder.scores:
        return False
    if distinct <= min(_MOST_LABELS, len(values) / 2):
        lines = _joint([codes for each, codes in _coded(table).items() if each not in (name, *counts)])
        are_large = any(np.median(_numbers(table, count)) >= 10 for count in counts)
        if _pairs(lines) > len(lines) / 10 or (distinct <= 2 and not (is_named and (are_large or values.max() > 1))):
            return False
    elif values.max() <= 2 and not is_named:
        return False
    if is_named and all(words(each) & names.SCORE_WORDS for each in finder.scores):
        return True
    count = Reason.chosen("count", next((each for each in counts if each != name), name))
    with_outcome = RoleFinder(table, finder.roles, finder.joined, count, Reason.chosen("actual", name))
    task, outcome = find_task(with_outcome, name).value, table.sample.column(name)
    if task != "regression" or finder.roles.task == "binary":
        return task != "multiclass"
    scores = with_outcome.outputs.scores
    amounts = [each for each in scores if signals.is_named_as_estimate(each.name) or not signals.within_0_and_1(each)]
    return not any(relations.on_one_scale(outcome, each) for each in amounts)


def _summaries(finder: RoleFinder, count: str, cases: str) -> frozenset[str]:
    """Such as the bad rate, which would make a perfect score and meaningless groups."""
    rows, of_cases = _numbers(finder.table, count), _numbers(finder.table, cases)
    rates = of_cases / np.maximum(rows, 1)

    def is_one(name: str) -> bool:
        values = _numbers(finder.table, name)
        is_rate = any(np.allclose(values / whole, rates, rtol=0.005, atol=0.0005) for whole in (1, 100))
        said = words(name)
        is_named = said & _SUMMARIES and said <= _SUMMARIES | _CASES | _ROWS | _HOW_MANY | _FILLER | _OUTCOME_WORDS
        return bool(is_rate or is_named or np.array_equal(values, rows - of_cases))

    numbers = signals.numeric_columns(finder.table, (name for name in _free(finder) if name not in (count, cases)))
    return frozenset(name for name in numbers if not signals.has_predicted_name(name) and is_one(name))


def _coded(table: Table) -> dict[str, Ints]:
    """Each column's first lines, as codes. Neighbours are kept together, as a sample would part them."""
    columns = [name for name in table.columns[:_MOST_COLUMNS] if not is_row_number(name)]
    cells = table.cells(np.arange(min(table.row_count, _MOST_LINES_SEEN)), columns)
    return {name: pd.factorize(cells[name].astype("str"), use_na_sentinel=False)[0] for name in columns}


def _joint(columns: list[Ints]) -> Ints:
    joint = np.zeros(len(columns[0]) if columns else 0, np.int64)
    for codes in columns:
        joint = pd.factorize(joint * (codes.max() + 1) + codes)[0]
    return joint


def _pairs(codes: Ints) -> float:
    """The pairs of lines that agree."""
    sizes = np.bincount(codes)
    return float(sizes @ (sizes - 1)) / 2


def _is_grouped(table: Table, count: str) -> bool:
    """Whether no two lines agree in every other column, although among single rows some surely would."""
    if len(table.columns) > _MOST_COLUMNS:
        return False
    columns = [codes for name, codes in _coded(table).items() if name != count and codes.any()]
    if len(columns) < 2 or _pairs(_joint(columns)):
        return False
    lines = len(columns[0])
    if lines >= 0.75 * math.prod(int(codes.max()) + 1 for codes in columns):
        return True
    # Lines that agree in all but one column would agree in that one too, as often as any two lines do.
    rest = (_pairs(_joint(columns[:place] + columns[place + 1 :])) for place in range(len(columns)))
    return max(pairs * _pairs(codes) for pairs, codes in zip(rest, columns, strict=True)) >= 4 * math.comb(lines, 2)
