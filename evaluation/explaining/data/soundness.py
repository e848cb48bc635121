"""What is in a file, and the few things in it that are worth attention."""

from collections import Counter
from collections.abc import Iterator

from ...analysis.profile import ColumnProfile, Profile
from ...findings import Finding, most_severe_first
from .. import numbers
from .naming import Naming, Noun, figure, quote, spell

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
    checks = (_giveaways, _repeats, _unread, _placeholders, _blanks, _constants, _outliers, _twins)
    return most_severe_first(finding for check in checks for finding in check(profile))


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


def _placeholders(profile: Profile) -> Iterator[Finding]:
    def share(column: ColumnProfile) -> float:
        return sum(column.placeholders.values()) / profile.rows

    def spellings(columns: list[ColumnProfile]) -> list[str]:
        return list(dict.fromkeys(spell(c.variable, value) for c in columns for value in c.placeholders))

    marked = sorted((column for column in profile.columns.values() if column.placeholders), key=share, reverse=True)
    if columns := [column for column in marked if column.variable.kind == "number"]:
        worst, also = columns[0], f" The same goes for {_names(columns[1:])}." if columns[1:] else ""
        message = (
            f"{quote(worst.name)} is {' or '.join(spellings([worst]))} on {numbers.percent(share(worst))} of rows. "
            f"That looks like a code for “none” or “not known”, and it distorts the average.{also}"
        )
        yield Finding("placeholder_numbers", "warning", message)
    if columns := [column for column in marked if column.variable.kind == "category"]:
        where = numbers.listing(f"{quote(column.name)} ({numbers.percent(share(column))})" for column in columns)
        message = f"Blanks are written as {' or '.join(map(quote, spellings(columns)[:3]))} in {where}."
        yield Finding("placeholder_labels", "warning" if share(columns[0]) >= _SIZEABLE else "note", message)


def _blanks(profile: Profile) -> Iterator[Finding]:
    columns = sorted((c for c in profile.columns.values() if c.missing and c.summary), key=lambda c: -c.missing)
    if columns:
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
    extremes = []
    for column in profile.columns.values():
        summary = column.summary
        if summary and column.outliers and not column.placeholders and column.name not in profile.dataset.reserved:
            reach, value = max((summary.max - summary.q3, summary.max), (summary.q1 - summary.min, summary.min))
            # Any large file has mild outliers, so only those beyond Tukey's outer fences earn a finding.
            if reach > 3 * (summary.q3 - summary.q1):
                extremes.append((reach / (summary.q3 - summary.q1), value, summary.median, column))
    if extremes:
        (_, value, median, worst), *rest = sorted(extremes, key=lambda extreme: -extreme[0])
        also = f" There are also extreme values in {_names([extreme[-1] for extreme in rest])}." if rest else ""
        message = (
            f"{quote(worst.name)} has {Noun('outlier', 'outliers').n(worst.outliers)}, reaching {figure(value)} "
            f"where the middle value is {figure(median)}.{also}"
        )
        yield Finding("outliers", "note", message)


def _twins(profile: Profile) -> Iterator[Finding]:
    if twins := [pair for pair in profile.pairs if abs(pair.value) >= _CLOSE_TWINS]:
        also = f" So do {Noun('more pair', 'more pairs').n(len(twins) - 1)}." if len(twins) > 2 else ""
        if len(twins) == 2:
            also = f" So do {quote(twins[1].first)} and {quote(twins[1].second)}."
        message = (
            f"{quote(twins[0].first)} and {quote(twins[0].second)} go together very closely, and may overlap.{also}"
        )
        yield Finding("twin_columns", "note", message)
