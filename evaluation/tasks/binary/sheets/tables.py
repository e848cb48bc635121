"""The tables for a yes/no model. Counts are values; what is simple arithmetic on them is a formula."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ....arrays import Floats
from ....document.cost_formulas import CostFormulas
from ....document.cost_model import CostModel, MoneyTerm
from ....document.sheets import FIRST_ROW, GENERAL, TWO_PLACES, WHOLE, Formula, Sheet, SheetColumn, sheet_format
from ....stats.confusion import CELLS, Confusion, ratio
from ....text import sentences
from ....text.numbers import Number, NumberFormat, capital, to_figures
from ...base import faults
from ...base.wording import weak_spots
from ..analysis.shared_groups import counted_segments
from ..charts.bars import TENTHS
from ..cost_model import cost_model
from ..view import BinaryView
from ..wording import the_list, trust

_LISTED, _OVER = "On the list", "Over the limit"
_SHARE, _SCORE, _THREE_PLACES = map(sheet_format, ("0.0%", "0.0###", "0.000"))


def count_format(counts: Floats) -> NumberFormat:
    """Choose a format for counts, which weights, scaling and shared ties make fractions."""
    smallest = counts[counts > 1e-9].min(initial=1)
    if smallest < 1:  # two figures, so that it does not read as 0
        return sheet_format(f"#,##0.{'0' * (1 - math.floor(math.log10(smallest)))}")
    is_whole = np.allclose(counts, counts.round(), rtol=0, atol=1e-6) or counts.max() > 1e5
    return WHOLE if is_whole else sheet_format("#,##0.0")


def _numbers(key: str, title: str, values: Sequence[float | None], style: NumberFormat) -> SheetColumn:
    return SheetColumn(key, title, list(map(style.cell, values)))


def _sums(money: CostFormulas, terms: Sequence[MoneyTerm], quantities: Sequence[str]) -> list[Formula]:
    amounts, expression = money.amounts(terms).tolist(), money.expression(terms, quantities)
    style = money.format_for(*amounts)
    return [money.formula(expression, amount, style) for amount in amounts]


def _counts(key: str, title: str, counts: Sequence[float] | Floats) -> SheetColumn:
    values = np.array(counts, np.float64)
    return _numbers(key, title, values.tolist(), count_format(values))


def _share(key: str, title: str, whole: str, values: Sequence[tuple[float, float]]) -> SheetColumn:
    """The cases found as a share of `whole`. `values` holds the two for each row."""
    rare = any(0 < above < below / 200 for above, below in values)
    style, text = sheet_format("0.00%") if rare else _SHARE, f'=IF({whole}=0,"",{{found}}/{whole})'
    return SheetColumn(key, title, [Formula(ratio(above, below), style, text) for above, below in values])


def _confusion(view: BinaryView, cells: Sequence[Confusion]) -> list[SheetColumn]:
    names = the_list.cell_names(view)
    return [_counts(kind, names[kind], [getattr(each, kind) for each in cells]) for kind in CELLS]


def _share_found(view: BinaryView, cells: Sequence[Confusion]) -> SheetColumn:
    title, values = f"Share of {view.words.all_cases} found", [(each.found, each.cases) for each in cells]
    return _share("recall", title, "({found}+{missed})", values)


def _note(view: BinaryView, text: str) -> str:
    return f"{text} {the_list.scaling(view)}".strip()


def quantity_keys(view: BinaryView, terms: Sequence[MoneyTerm]) -> dict[str, str]:
    """Name the column for each quantity that the gain is made of: a count that is shown anyway, or one of its own."""
    names = the_list.cell_names(view)
    shown = {_LISTED: "listed", names["found"]: "found", names["false_alarms"]: "false_alarms"}
    return {term.quantity_name: f"quantity{index}" for index, term in enumerate(terms)} | shown


def _gain_columns(
    view: BinaryView, terms: Sequence[MoneyTerm], money: CostFormulas, title: str, shown: Sequence[SheetColumn]
) -> list[SheetColumn]:
    """The quantities that are not `shown` already, then the gain."""
    keys, have = quantity_keys(view, terms), {column.key for column in shown}
    needed = {term.quantity_name: term.quantity for term in terms if keys[term.quantity_name] not in have}
    return [
        *(_counts(keys[name], name, quantity) for name, quantity in needed.items()),
        SheetColumn("gain", title, _sums(money, terms, [f"{{{keys[term.quantity_name]}}}" for term in terms])),
    ]


def _limit_columns(books: CostModel, money: CostFormulas, keys: Mapping[str, str]) -> list[SheetColumn]:
    """What each list spends of a budget, and its gain again unless it is over a limit."""
    if not books.limits:
        return []
    cells = {key: [f"{{{keys[term.quantity_name]}}}" for term in terms] for key, terms in books.limits.items()}
    conditions, fits = zip(*(money.within(key, books.limits[key], cells[key]) for key in cells), strict=True)
    gains, expression = money.amounts(books.terms), f'IF(AND({",".join(conditions)}),{{gain}},"{_OVER}")'
    style = money.format_for(*gains)
    allowed = [
        money.formula(expression, gain if fit else _OVER, style)
        for gain, fit in zip(gains.tolist(), np.all(fits, axis=0), strict=True)
    ]
    columns = [SheetColumn("allowed", "Gain, if within your limit", allowed)]
    if spending := books.limits.get("budget"):
        columns.insert(0, SheetColumn("spend", "Cost of the list", _sums(money, spending, cells["budget"])))
    return columns


def cut_offs(view: BinaryView, positions: list[int], books: CostModel, money: CostFormulas) -> Sheet:
    views = list(map(view.at, positions))
    cells, listed = [each.cells for each in views], view.counts.listed[positions]
    suggested = {view.suggested.position: "Suggested"} if view.card.has_scores else {}
    marks = {0: "Nobody", view.counts.levels: "Everybody"} | suggested | {view.position: "Current"}
    side = "at most" if view.counts.lower_is_likelier else "at least"
    scores = [each.threshold if each.position else None for each in views]
    hits = [(each.found, each.listed) for each in cells]
    if view.words.turns_away:
        ends = {0: "nobody", view.counts.levels: "everybody"}
        marks |= {at: capital(f"{view.words.act} {who}") for at, who in ends.items() if marks[at] == capital(who)}
    columns = [
        SheetColumn("mark", "List", [marks.get(position, "") for position in positions]),
        *([_numbers("score", f"Score {side}", scores, GENERAL)] if view.card.has_scores else []),
        _counts("listed", _LISTED, listed),
        *_confusion(view, cells),
        _share("precision", f"Share of the list that {view.words.happened()}", "{listed}", hits),
        _share_found(view, cells),
    ]
    columns += _gain_columns(view, books.terms, money, f"Gain over {view.name_of('nobody')}", columns)
    at_random = money.amounts(next(iter(books.without.values())))
    expression = "({gain_last}+fixed_cost)*{listed}/{listed_last}-IF({listed}>0,fixed_cost,0)"
    style = money.format_for(*money.amounts(books.terms))
    random = [money.formula(expression, gain, style) for gain in at_random.tolist()]
    columns.append(SheetColumn("random", "Gain of a random list of the same length", random))
    columns += _limit_columns(books, money, quantity_keys(view, books.terms))
    current = positions.index(view.position)
    note = f"The current list is in row {FIRST_ROW + current}. The gains are formulas on the Summary's yellow cells."
    return Sheet.of_columns(
        "Cut-offs", f"What each list finds and gains{view.per_volume}", _note(view, note), columns, [current]
    )


def _group_columns(view: BinaryView, groups: Sequence[tuple[float, float]]) -> list[SheetColumn]:
    cases, rows = zip(*groups, strict=True)
    return [
        _counts("listed", capital(view.words.all_rows), rows),
        _counts("found", capital(view.words.all_cases), cases),
        _share("share", f"Share that {view.words.happened()}", "{listed}", groups),
    ]


def _terms_by_tenth(view: BinaryView) -> list[MoneyTerm]:
    """Equal scores on a boundary are shared between tenths. The fixed cost belongs to none of them."""
    counts, edges = view.counts, np.linspace(0, view.counts.total, 11)
    before = counts.positions_within(edges)
    around = np.union1d(before, np.minimum(before + 1, counts.levels))
    return [
        replace(term, quantity=np.diff(np.interp(edges, counts.listed[around], term.quantity)))
        for term in cost_model(view, around).terms
        if term.inputs != ("fixed_cost",)
    ]


def deciles(view: BinaryView, money: CostFormulas) -> Sheet:
    tenths = view.card.deciles
    columns = [
        SheetColumn("tenth", "Tenth", TENTHS),
        *_group_columns(view, [(each.positives, each.rows) for each in tenths]),
        _numbers("lift", "Times chance", [each.lift for each in tenths], TWO_PLACES),
        _numbers("lift_so_far", "Times chance so far", [each.cumulative_lift for each in tenths], TWO_PLACES),
        _numbers("found_so_far", "Found so far", [each.gain for each in tenths], _SHARE),
    ]
    columns += _gain_columns(view, _terms_by_tenth(view), money, "Gain, before any fixed cost", columns)
    note = "Likeliest first. A boundary between two lists shares that step, so counts may hold fractions."
    return Sheet.of_columns(
        "Deciles", f"{capital(view.words.all_rows)} in ten equal groups", _note(view, note), columns
    )


def buckets(view: BinaryView) -> Sheet:
    spans = view.card.buckets
    columns = [
        _numbers("low", "Score from", [each.low for each in spans], _SCORE),
        _numbers("high", "Score to", [each.high for each in spans], _SCORE),
        *_group_columns(view, [(each.positives, each.rows) for each in spans]),
    ]
    note = "Likeliest first. The groups differ in size, and a high share in a small one can be luck."
    note += " Spans are joined where parting them would single out a few rows."
    return Sheet.of_columns("Buckets", f"{capital(view.words.all_rows)} in spans of score", _note(view, note), columns)


def segments(view: BinaryView) -> list[Sheet]:
    counted = counted_segments(view.analysis, view.position)
    # A group that is large enough to judge keeps its verdict. The name of a small one may be somebody's own.
    groups = [each for each in view.groups if (each.column, each.group) in counted or each.status != "too_few"]
    if not groups:
        return []
    cells = [trust.group_cells(view, each) for each in groups]

    def if_counted(column: SheetColumn) -> SheetColumn:
        shown = [
            cell if isinstance(cell, str) or (each.column, each.group) in counted else Number(None, cell.format)
            for each, cell in zip(groups, column.cells, strict=True)
        ]
        return column._replace(cells=shown)

    areas = [each.value if each.value is not None and each.status != "too_few" else None for each in groups]
    usual = [each.figures["cases_expected"] for each in groups]
    rough = [None if cases is None else to_figures(2).rounded(round(cases)) for cases in usual]
    expected = _numbers("expected", f"{capital(view.words.all_cases)} expected from its scores", rough, WHOLE)
    columns = [
        SheetColumn("column", "Column", [view.words.names.column(each.column) for each in groups]),
        SheetColumn("group", "Group", [view.words.names.group(each.column, each.group) for each in groups]),
        SheetColumn("status", "Verdict", [faults.label(view, each) for each in groups]),
        *map(if_counted, [*_confusion(view, cells), _share_found(view, cells), expected]),
        _numbers("auc", "AUC in the group", areas, _THREE_PLACES),
        _numbers("elsewhere", "AUC in the others", [each.elsewhere for each in groups], _THREE_PLACES),
        _numbers("p", "p, after Holm's correction", [each.adjusted_p for each in groups], _THREE_PLACES),
        SheetColumn("finding", "Finding", [faults.finding(view, each) for each in groups]),
    ]
    hidden = f" {sentences.SOME_GROUPS_HIDDEN}" if len(counted) < len(view.groups) else ""
    note = _note(view, f"{weak_spots(view)} Counts are for the current list.{hidden}")
    weaker = [row for row, each in enumerate(groups) if each.status == "weaker"]
    return [Sheet.of_columns("Segments", "How the model does within groups", note, columns, weaker)]
