"""The model's list beside what would be done without it: on the Summary, the first slide and the one page."""

from dataclasses import dataclass

from ....document.blocks import Block, block
from ....document.charts import Cell, ReportTable
from ....stats.confusion import Confusion
from ....stats.decision import Against
from ....text.numbers import capital, count
from ..lately import ListResult, lately
from ..view import BinaryView
from ..wording import approvals as lenders
from ..wording import money
from . import approvals, tables

_KINDS = ("found", "missed", "false_alarms")  # in the order of the rows


@dataclass(frozen=True)
class _Facts:
    sides: list[ListResult]  # the model's, and then the other's if it may be given
    against: Against
    gain_name: str
    rows_counted: str = ""  # where that needs saying


def _of_the_whole_file(view: BinaryView) -> _Facts:
    against: Against = "random"
    if view.rule:
        against, theirs = "today", view.rule.cells
    elif view.holds_only_the_list or view.words.turns_away:
        against, theirs = "nobody", view.counts.confusion(0)
    elif view.decision.against == "everybody":
        against, theirs = "everybody", view.counts.confusion(view.counts.levels)
    else:
        theirs = view.cells.at_random()
    gains: list[float | None] = [None, None]
    is_outdated, name = view.decision.contest.is_recent, "Gain"
    if view.worth and not is_outdated:
        both = view.worth.curve.gain(view.position), money.gains_without(view)[against]
        gains = [lenders.shown_amount(view, each) if view.words.turns_away else each for each in both]
        name = lenders.amount_name(view) if view.words.turns_away else name
    sides = list(map(ListResult, (view.cells, theirs), gains))
    return _Facts(sides, against, f"{name} {view.scope}", "Whole file" * is_outdated)


def _facts(view: BinaryView) -> _Facts:
    if view.is_blurred_by_acting:
        return _Facts([ListResult(view.cells, None)], "nobody", "")
    if (recent := lately(view)) is None:
        return _of_the_whole_file(view)
    over = f" over {view.name_of('nobody')}" * view.words.turns_away
    sides = [recent.own, *filter(None, [recent.other])]
    return _Facts(sides, recent.against, f"Gain{over or ' ' + recent.when}", f"{capital(recent.when)} only")


def _stress(view: BinaryView, facts: _Facts) -> int | None:
    """Only what is advised is set in bold."""
    decision = view.decision
    if decision.is_use:
        return 1
    is_shown = len(facts.sides) > 1 and facts.against == decision.against
    is_current = not decision.contest.is_recent or lately(view) is not None
    return 2 if decision.advice == "reject" and is_shown and is_current else None


def _at_random(tally: Confusion) -> Confusion:
    """Whole numbers beside whole numbers. Counts that are scaled to a small volume keep their decimals."""
    if tally.places:
        return tally.at_random_for_display()
    return tally.with_list(tally.listed, round(tally.at_random().found))


def _counts(view: BinaryView, facts: _Facts) -> list[list[Cell]]:
    if view.words.turns_away:
        return approvals.outcomes(view, [side.cells for side in facts.sides])
    tallies = [side.cells.for_display() for side in facts.sides]
    if facts.against != "random":
        return [tables.lengths(view, tallies), *tables.outcomes(view, tallies)]
    tallies[1] = _at_random(tallies[0])
    outcomes = tables.outcomes(view, tallies)
    for row, kind in zip(outcomes, _KINDS, strict=True):
        if not getattr(tallies[1], kind) and getattr(tallies[0].at_random(), kind) > 1e-9:
            row[2] = "fewer than 1"
    return [tables.lengths(view, tallies), *outcomes]


def _table(view: BinaryView, facts: _Facts) -> ReportTable:
    rows, (own, *others) = _counts(view, facts), facts.sides
    if view.acting == "may_explain":
        cases = capital(view.words.all_cases)
        rows[1][0], rows[2][0] = f"{cases} on the list", f"{cases} off the list"
        rows[3][0] = "Acting worked, or a false alarm"
    if own.gain is not None:
        rows.append([facts.gain_name, *(view.words.amount.cell(side.gain) for side in facts.sides)])
    if view.words.turns_away:
        corner, name = f"Of the {count(view.tally.total)}{' with outcomes' if view.unseen else ''}", "With the model"
    else:
        corner, name = "Same effort" if len(set(map(str, rows[0][1:]))) == 1 else "Side by side", "The model's list"
    corner = "In this file" if view.is_blurred_by_acting else corner
    header = [facts.rows_counted or corner, name, *[money.heading_of(view, facts.against)] * len(others)]
    return ReportTable(header, rows, stress=_stress(view, facts))


def table(view: BinaryView) -> ReportTable:
    return _table(view, _facts(view))


def with_bars(view: BinaryView) -> Block:
    facts = _facts(view)
    box, cells = _table(view, facts), [side.cells for side in facts.sides]
    header, lengths, *rows = box.spelled
    rate = rows.pop(1) if view.words.turns_away else None
    kinds = _KINDS[1:] if view.words.turns_away else _KINDS
    largest = max(getattr(each, kind) for each in cells for kind in kinds)
    scale = max(largest, 0 if view.words.turns_away else cells[0].cases) or 1

    def bars(kind: str, row: list[str]) -> tuple[str, str, list[tuple[str, float, int]]]:
        sizes = zip(row[1:], (getattr(each, kind) for each in cells), strict=True)
        return (
            kind.replace("_", "-"),
            row[0],
            [(text, round(size / scale, 3), int(size > 1e-9)) for text, size in sizes],
        )

    return block(
        "facts",
        header=header[1:],
        lengths=lengths,
        rate=rate,
        outcomes=list(map(bars, kinds, rows)),
        gains=rows[-1] if len(rows) > len(kinds) else [],
        stress=box.stress,
        corner=facts.rows_counted,
    )
