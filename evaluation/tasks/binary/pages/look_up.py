"""The part of a page that looks up one id."""

from ....data.grouping import feature_columns
from ....document.blocks import Content, columns, paragraph, stack, table, titled
from ....document.charts import Cell, ReportTable
from ....document.section import page_section
from ....tables.typed_ids import is_spelled_alike
from ....text import numbers
from ....text.numbers import capital, count, listing, percent, spelled_range
from .. import look_up, who
from ..analysis.look_up import MOST_FOUND, FoundRow, id_column
from ..view import BinaryView

PICKED = "look_up"
_MOST_ROWS, _MOST_REASONS, _MOST_CELLS = 12, 6, 8
_SCORE = numbers.to_figures(3)


def _side(view: BinaryView, is_listed: bool) -> str:
    words = view.words
    if words.turns_away:
        return words.declined if is_listed else words.approved
    return "on the list" if is_listed else "not on the list"


def _outcome(view: BinaryView, row: FoundRow) -> str:
    if row.is_case is None:
        return "Not in yet" if row.status == "pending" else ""
    return f"{'Yes' if row.is_case else 'No'}{', in training' * (row.status == 'training')}"


def _standing(view: BinaryView, row: FoundRow) -> str:
    name, is_listed = f"“{row.id}”", look_up.is_listed(view, row)
    if row.status == "left_out":
        return f"{name} was left out, because {row.why_left_out}."
    if row.status == "training":
        return f"{name} is a training row, so it has no place on the list."
    if is_listed is None:
        return f"{name} cannot be ranked, because some {view.words.all_rows} with no outcome yet have no amount."
    is_, ranks = ("is", "ranks") if row.status == "judged" else ("would be", "would rank")
    if row.rank is None:
        return f"{name} {is_} {_side(view, is_listed)}."
    others = row.tied - (row.status == "judged")
    level = f", level with {count(others)} other{'s' * (others > 1)}" * bool(others)
    among = f"{count(row.rank)} of the file's {count(view.counts.row_count + (row.status != 'judged'))}"
    return (
        f"{name} {is_} {_side(view, is_listed)}. With a score of {_SCORE(row.score or 0)}, it {ranks} {among}{level}."
    )


def _those_alike(view: BinaryView, row: FoundRow) -> str:
    if row.alike is None:
        return ""
    words, alike = view.words, row.alike
    (some, *ends), whole = numbers.out_of(alike.rate, *(alike.range or ()))
    plausibly = f", {numbers.plausibly(*ends)}" if ends else ""
    basis = "with the same label"
    if view.card.has_scores:
        low, high = map(_SCORE, alike.scores)
        basis = f"scored {low}" if low == high else f"scored from {low} to {high}"
    return (
        f"Of {words.all_rows} scored like it, {some} in {whole} {words.happened()}{plausibly}. "
        f"That rests on the {words.n_rows(alike.rows)} {basis}."
    )


def _what_happened(view: BinaryView, row: FoundRow) -> str:
    if row.is_case is None:
        return "Its own outcome is not settled yet." if row.status == "pending" else ""
    return f"It is {'' if row.is_case else 'not '}one of the {view.words.all_cases}."


def _each_row(view: BinaryView, rows: list[FoundRow]) -> ReportTable:
    timeline, words = view.predictions.timeline, view.words

    def line(row: FoundRow) -> list[Cell]:
        is_listed, alike = look_up.is_listed(view, row), row.alike
        side = row.status.replace("_", " ") if is_listed is None else _side(view, is_listed)
        return [
            row.id,
            *([look_up.cell(row, timeline.column) or ""] if timeline else []),
            _SCORE.cell(row.score),
            count.cell(row.rank),
            capital(side),
            _outcome(view, row),
            percent.cell(alike.rate if alike else None),
            spelled_range(alike.range if alike else None, percent),
        ]

    header = ["Id", *["Date"] * bool(timeline), "Score", "Rank", "Place", capital(words.happened(1))]
    return ReportTable([*header, "Among those scored like it", "Plausibly"], list(map(line, rows[:_MOST_ROWS])))


def _value(view: BinaryView, column: str, value: str | None) -> str:
    return view.words.names.group(column, value) if value else ""


def _reason(view: BinaryView, name: str) -> str:
    """A reason is a column's name, or a code that may have been given a name in any of the columns of codes."""
    names = view.words.names
    coded = (names.group(column, name) for column in look_up.explanations(view).reasons)
    return capital(next((each for each in coded if each != name), names.column(name)))


def _reasons(view: BinaryView, row: FoundRow) -> Content:
    given = look_up.reasons(view, row)[:_MOST_REASONS]
    if not given:
        has_some = look_up.explanations(view).columns
        missing = "gives no reason for this score" if has_some else "has no reason codes or SHAP columns"
        return titled("Why this score?", paragraph(f"The file {missing}, so it cannot say."))
    parts = {
        "Reason": [_reason(view, each.name) for each in given],
        "Its value": [_value(view, each.name, each.value) for each in given],
        "Push": ["" if each.strength is None else "+" * (each.strength > 0) + _SCORE(each.strength) for each in given],
    }
    parts = {title: cells for title, cells in parts.items() if any(cells)}
    notes = [
        "These come from the file's own columns, unchecked.",
        "By the usual convention, a push above zero raises the score." * ("Push" in parts),
        "The file does not say which model they are for." * (len(view.predictions.models) > 1),
    ]
    grid = ReportTable(list(parts), list(zip(*parts.values(), strict=True)), prose=True)
    return titled("The file's reasons for this score", table(grid, ""), paragraph(" ".join(notes), "ps-small"))


def _in_the_file(view: BinaryView, row: FoundRow) -> Content:
    """Its cells, with those first that set the list apart."""
    leading = [each.column for each in who.on_the_list(view).traits] if who.columns_of(view) else []
    names = list(dict.fromkeys([*leading, *feature_columns(view.predictions)]))[:_MOST_CELLS]
    cells = [[capital(view.words.names.column(n)), _value(view, n, look_up.cell(row, n))] for n in names]
    return titled("In the file", table(ReportTable(["Column", "Its value"], cells, prose=True), "")) if cells else None


def _nothing_found(view: BinaryView, typed: str) -> str:
    unsearched = 0 if view.card.rows.IS_FREE_TO_SCAN else view.model.rows_left_out
    but = " Rows that were left out are not searched." if unsearched else ""
    return f"No {view.words.row} has the id “{typed}”.{but}"


def _blocks(view: BinaryView) -> list[Content]:
    if not (typed := str(view.screen.picked.get(PICKED) or "").strip()):
        return []
    if not (rows := look_up.rows_of(view, typed)):
        return [paragraph(_nothing_found(view, typed), "ps-lead")]
    first, ids = rows[0], list(dict.fromkeys(row.id for row in rows))
    nearest = f"No id is exactly “{typed}”." * (not is_spelled_alike(typed, first.id))
    if len(rows) == 1:
        detail = " ".join(filter(None, [_those_alike(view, first), _what_happened(view, first)]))
        top = stack(paragraph(f"{nearest} {_standing(view, first)}".strip(), "ps-lead"), paragraph(detail))
    else:
        noun = "lines" if view.predictions.roles.count else "rows"
        many = f"{'at least ' * (len(rows) == MOST_FOUND)}{count(len(rows))} {noun}"
        listed = sum(bool(look_up.is_listed(view, row)) for row in rows)
        lead = f"{listing(f'“{each}”' for each in ids)} {'has' if len(ids) == 1 else 'have'} {many}"
        lead += f", with {count(listed) if listed else 'none'} {_side(view, True)}."
        shown = f"The first {_MOST_ROWS} are shown. " * (len(rows) > _MOST_ROWS) + "What follows is about the first."
        grid = table(_each_row(view, rows), "")
        top = stack(paragraph(f"{nearest} {lead}".strip(), "ps-lead"), grid, paragraph(shown, "ps-small"))
    return [top, columns(_reasons(view, first), _in_the_file(view, first))]


LOOK_UP = page_section(
    PICKED,
    lambda view: f"Look up one {view.words.row}",
    _blocks,
    "What you look up here stays out of every report.",
    applies=lambda view: id_column(view.predictions),
)
