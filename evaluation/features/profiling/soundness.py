"""What is in a file, and the few things in it that are worth attention."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from ...arrays import Floats
from ...findings import Finding, most_severe_first
from ...stats.profiling.summary import mean_and_variance
from ...stats.profiling.tally import Tally
from ...text import numbers
from ..dataset.naming import Naming, Noun, quote, spell
from .profile import ColumnProfile, Profile

_KINDS = {
    "number": Noun("column of numbers", "columns of numbers"),
    "category": Noun("column of categories", "columns of categories"),
    "date": Noun("column of dates", "columns of dates"),
    "id": Noun("id", "ids"),
    "empty": Noun("empty column", "empty columns"),
}
_ROWS, _CELLS = Noun("row", "rows"), Noun("cell", "cells")
_SIZEABLE = 0.05
_CLOSE_TWINS = 0.95


def headline(profile: Profile, naming: Naming) -> str:
    found = findings(profile)
    table = profile.dataset.table
    whole = "sample" if table.row_count < table.whole_row_count else "file"
    size = f"The {whole} has {naming.rows.n(profile.rows)} and {Noun('column', 'columns').n(len(profile.columns))}"
    if problems := sum(finding.severity == "problem" for finding in found):
        return f"{size}, with {Noun('problem', 'problems').n(problems)} to put right first."
    if found:
        return f"{size}, with {Noun('thing', 'things').n(len(found))} worth a look."
    return f"{size}, and nothing in it looks wrong."


def contents(profile: Profile) -> str:
    kinds: Counter[str] = Counter(column.variable.kind for column in profile.columns.values())
    said = [f"It holds {numbers.listing((noun.n(kinds[kind]) for kind, noun in _KINDS.items() if kind in kinds), 5)}."]
    if outcome := profile.dataset.outcome:
        said.append(f"The outcome is {quote(outcome.actual)}.")
    clean = (
        []
        if any(column.missing or column.placeholders for column in profile.columns.values())
        else ["no cell is blank"]
    )
    clean += [] if len(profile.duplicates) else ["no row is repeated"]
    return " ".join(said + ([f"{numbers.capital(', and '.join(clean))}."] if clean else []))


def findings(profile: Profile) -> tuple[Finding, ...]:
    checks = (_giveaways, _repeats, _unread, _codes, _outliers, _not_known, _blanks, _constants, _twins)
    return most_severe_first(
        [*profile.dataset.table.layout.findings, *(each for check in checks for each in check(profile))]
    )


def _names(columns: list[ColumnProfile]) -> str:
    return numbers.listing(quote(column.name) for column in columns)


def _giveaways(profile: Profile) -> Iterator[Finding]:
    if columns := [column for column, link in profile.outcome_links if link.gives_away]:
        gives, it = ("all but gives", "it is") if len(columns) == 1 else ("each all but give", "they are")
        message = (
            f"{_names(columns)} {gives} the outcome away. If {it} only known afterwards, "
            "a model will look excellent in testing and fail in use."
        )
        yield Finding("gives_outcome_away", "problem", message)


def _repeats(profile: Profile) -> Iterator[Finding]:
    dataset = profile.dataset
    if copies := len(profile.duplicates):
        # Without an id, two different customers can have the same few values.
        by_chance = "id" not in dataset.group_columns and len(profile.columns) <= 5
        advice = "With so few columns, that may be chance." if by_chance else "Remove copies, or they count twice."
        message = (
            f"{_ROWS.n(copies)} {'repeats' if copies == 1 else 'repeat'} an earlier row exactly "
            f"({dataset.table.where(profile.duplicates[:3])}{' and more' if copies > 3 else ''}). {advice}"
        )
        yield Finding("duplicate_rows", "note" if by_chance else "warning", message)
    if reused := len(profile.repeated_ids):
        message = (
            f"{_ROWS.n(reused)} {'reuses' if reused == 1 else 'reuse'} an earlier {quote(dataset.group_columns['id'])} "
            f"with different details, first on {dataset.table.where(profile.repeated_ids[:1])}. "
            "Check whether each should appear only once."
        )
        yield Finding("duplicate_ids", "warning", message)


def _unread(profile: Profile) -> Iterator[Finding]:
    if columns := [column for column in profile.columns.values() if column.variable.question]:
        question = columns[0].variable.question
        assert question is not None
        message = f"{question.cause} Until you say how to read the file, we show {_names(columns)} as categories."
        yield Finding("two_readings", "warning", message)
    if columns := [column for column in profile.columns.values() if column.variable.unreadable]:
        cells = _CELLS.n(sum(column.variable.unreadable for column in columns))
        message = f"In {_names(columns)}, {cells} could not be read as a number or date. Such cells count as blanks."
        yield Finding("unreadable_cells", "warning", message)


def _rows_with(profile: Profile, column: ColumnProfile, values: Floats) -> str:
    """A few rows by their place in the file, so that they can be looked up, and more by their share."""
    rows = np.flatnonzero(np.isin(column.variable.values, values))
    if len(rows) <= 3:
        return profile.dataset.table.where(rows)
    return f"{numbers.percent(len(rows) / profile.rows)} of rows"


def _distorts(whole: Tally, rest: Tally) -> bool:
    """Whether the average moves by a twentieth of the rest's spread, or of their size where that is smaller."""
    mean, variance = mean_and_variance(rest)
    has_one_sign = rest.values[0] >= 0 or rest.values[-1] <= 0
    scale = min(math.sqrt(variance), abs(mean)) if has_one_sign else math.sqrt(variance)
    return abs(mean_and_variance(whole)[0] - mean) > _SIZEABLE * scale


def _pull(column: ColumnProfile, whole: Tally, rest: Tally) -> str:
    if not _distorts(whole, rest):
        return "barely moves the average"
    now, without = (spell(column.variable, mean_and_variance(tally)[0]) for tally in (whole, rest))
    return f"distorts the average, which is {now} with it and {without} without"


def _codes(profile: Profile) -> Iterator[Finding]:
    coded = [column for column in profile.columns.values() if column.placeholders and column.variable.kind == "number"]
    coded.sort(key=lambda column: -sum(column.placeholders.values()))
    distorted = [column for column in coded if _distorts(column.tally, column.real)]
    if not coded:
        return
    worst = (distorted or coded)[0]
    codes = " or ".join(spell(worst.variable, value) for value in worst.placeholders)
    said = [
        f"{quote(worst.name)} is {codes} on {_rows_with(profile, worst, np.array([*worst.placeholders]))}.",
        f"That looks like a code for “none” or “not known”, and it {_pull(worst, worst.tally, worst.real)}.",
    ]
    if distorted[1:]:
        said.append(f"Such a code also distorts {_names(distorted[1:])}.")
    if mild := [column for column in coded if column not in distorted and column is not worst]:
        said.append(f"In {_names(mild)}, such a code barely moves the average.")
    yield Finding("placeholder_numbers", "warning" if distorted else "note", " ".join(said))


def _not_known(profile: Profile) -> Iterator[Finding]:
    def words(column: ColumnProfile) -> dict[str, int]:
        if column.variable.kind != "category":
            return dict(column.variable.not_known)
        return {spell(column.variable, code): rows for code, rows in column.placeholders.items()}

    def share(column: ColumnProfile) -> float:
        return sum(words(column).values()) / profile.rows

    if columns := sorted(filter(words, profile.columns.values()), key=share, reverse=True):
        spellings = list(dict.fromkeys(word for column in columns for word in words(column)))
        where = numbers.listing(f"{quote(column.name)} ({numbers.percent(share(column))})" for column in columns)
        message = f"Blanks are written as {' or '.join(map(quote, spellings[:3]))} in {where}."
        if measured := [column for column in columns if column.variable.not_known]:
            message += f" The figures for {_names(measured)} count them as blanks, and describe the other rows."
        yield Finding("placeholder_labels", "warning" if share(columns[0]) >= _SIZEABLE else "note", message)


def _blanks(profile: Profile) -> Iterator[Finding]:
    """Leaves a column whose blanks are all written as words to `_not_known`."""
    columns = [c for c in profile.columns.values() if c.summary and c.missing > sum(c.variable.not_known.values())]
    if columns := sorted(columns, key=lambda c: -c.missing):
        where = numbers.listing(f"{quote(c.name)} ({numbers.percent(c.missing / profile.rows)})" for c in columns)
        message = f"There are blanks in {where}. Find out why before filling them: a blank can itself be a sign."
        yield Finding("blanks", "warning" if columns[0].missing >= _SIZEABLE * profile.rows else "note", message)


def _constants(profile: Profile) -> Iterator[Finding]:
    columns = [c for c in profile.columns.values() if not c.distinct or (c.distinct == 1 and not c.missing)]
    if columns and profile.rows > 1:
        varies = "never varies, so it" if len(columns) == 1 else "never vary, so they"
        outcome = profile.dataset.outcome
        is_outcome = outcome is not None and any(column.name == outcome.actual for column in columns)
        message = f"{_names(columns)} {varies} cannot tell one row from another."
        yield Finding("constant_columns", "problem" if is_outcome else "note", message)


def _outliers(profile: Profile) -> Iterator[Finding]:
    """Strays are probably mistakes, and each column of them is told in full. A long tail is only worth knowing."""
    strayed = [column for column in profile.columns.values() if _has_strays(profile, column)]
    strayed.sort(key=lambda column: not _distorts(column.real, column.real.without(column.strays)))
    tailed = [column for column in profile.columns.values() if column not in strayed and _reach(profile, column) > 3]
    tailed.sort(key=lambda column: -_reach(profile, column))
    if strayed:
        said, rest = [_about_strays(profile, column) for column in strayed[:3]], strayed[3:] + tailed
        said.append("Check such values against the source before trusting an average or a total.")
    elif tailed:
        said, rest = [_about_a_tail(tailed[0])], tailed[1:]
    else:
        return
    said += [f"There are also extreme values in {_names(rest)}."] if rest else []
    yield Finding("outliers", "warning" if strayed else "note", " ".join(said))


def _has_strays(profile: Profile, column: ColumnProfile) -> bool:
    """A few chances near 1 among many near 0 are what a good model gives."""
    if not len(column.strays):
        return False
    return not (column.name in profile.dataset.reserved and 0 <= column.tally.values[0] <= column.tally.values[-1] <= 1)


def _about_strays(profile: Profile, column: ColumnProfile) -> str:
    variable, rest = column.variable, column.real.without(column.strays)
    farthest, rows = spell(variable, column.strays[0]), column.real.filled - rest.filled
    if rows == 1:
        odd = f"is {farthest} on {_rows_with(profile, column, column.strays)}"
    else:
        first = profile.dataset.table.where(np.flatnonzero(variable.values == column.strays[0])[:1])
        odd = f"has {numbers.count(rows)} far-out values, reaching {farthest} on {first}"
    usual = " to ".join(spell(variable, end) for end in dict.fromkeys(rest.values[[0, -1]].tolist()))
    return f"{quote(column.name)} {odd}, where the rest are {usual}. That {_pull(column, column.real, rest)}."


def _reach(profile: Profile, column: ColumnProfile) -> float:
    """In widths of the middle half. Any large file has mild outliers, so only Tukey's outer fences, at 3, count."""
    summary = column.summary
    if not summary or not column.outliers or column.placeholders or column.name in profile.dataset.reserved:
        return 0
    width = summary.q3 - summary.q1
    return max(summary.max - summary.q3, summary.q1 - summary.min) / width if width else 0


def _about_a_tail(column: ColumnProfile) -> str:
    summary = column.summary
    assert summary is not None
    _, farthest = max((summary.max - summary.q3, summary.max), (summary.q1 - summary.min, summary.min))
    return (
        f"{quote(column.name)} has {Noun('outlier', 'outliers').n(column.outliers)}, reaching "
        f"{spell(column.variable, farthest)} where the middle value is {spell(column.variable, summary.median)}."
    )


def _twins(profile: Profile) -> Iterator[Finding]:
    if twins := [pair for pair in profile.pairs if abs(pair.value) >= _CLOSE_TWINS]:
        also = f" So do {Noun('more pair', 'more pairs').n(len(twins) - 1)}." if len(twins) > 2 else ""
        if len(twins) == 2:
            also = f" So do {quote(twins[1].first)} and {quote(twins[1].second)}."
        message = (
            f"{quote(twins[0].first)} and {quote(twins[0].second)} go together very closely, and may overlap.{also}"
        )
        yield Finding("twin_columns", "note", message)
