"""What the "Your data" page and `plainscore profile` say."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ...document.blocks import Block, Content, block, finding_list, paragraph, table
from ...document.charts import ReportTable
from ...document.section import Section, page_section
from ...stats.profiling.tally import tally_of
from ...text.numbers import capital, count
from ..dataset.view import DatasetView
from . import columns, soundness
from .columns import ColumnPart, outline
from .profile import ColumnProfile, Profile

QUESTION = "What is in the file, and is it sound?"
_MOST_CARDS, _MOST_LINES = 40, 500
_HOW_TO_READ_CARDS = (
    "For numbers and dates, the bars run from low to high. For categories, the commonest comes first. "
    "A taller bar holds more rows."
)


@dataclass(frozen=True, eq=False, kw_only=True)
class ProfileView(DatasetView):
    profile: Profile

    @property
    def how_measured(self) -> str:
        """Explain the spread and the outliers, if any column has them."""
        return columns.HOW_MEASURED if any(column.fences for column in self.profile.columns.values()) else ""

    def sentences(self) -> list[str]:
        """Write the opening of the text report, which is that of the page."""
        return [say(self) for say in (OVERVIEW.headline, OVERVIEW.detail) if say]


def _card(view: ProfileView, column: ColumnProfile) -> Block:
    outcome = view.dataset.outcome
    is_outcome = column.name == (outcome.actual if outcome else view.dataset.roles.actual)
    kind = "Outcome" if is_outcome else columns.KINDS[column.variable.kind]
    return block(
        "column_card",
        name=column.name,
        kind=f"{kind}, {count(column.missing)} blank" if column.missing else kind,
        bars=view.memo.get(("outline", column.name), None, partial(outline, column)),
        reading=columns.at_a_glance(column),
        is_outcome=is_outcome,
    )


def _cards(view: ProfileView) -> Block:
    shown, title = list(view.profile.columns.values()), "Every column at a glance"
    if len(shown) > _MOST_CARDS:
        title = f"The first {_MOST_CARDS} of {count(len(shown))} columns at a glance"
    figures = _every_statistic(shown[:_MOST_LINES], view.is_analyst)
    if view.is_analyst:
        guide = block("how_to_read", text=_HOW_TO_READ_CARDS)
        below = [guide, table(figures, "ps-statistics ps-wide"), paragraph(view.how_measured, "ps-small")]
    else:
        below = [block("how_to_read", text=f"{_HOW_TO_READ_CARDS} {view.how_measured}", grid=figures)]
    return block("column_cards", title=title, cards=[_card(view, each) for each in shown[:_MOST_CARDS]], below=below)


def _every_statistic(shown: Sequence[ColumnProfile], is_analyst: bool) -> ReportTable:
    wanted = [each for each in columns.STATISTICS if is_analyst or not each.for_analysts]
    wanted = [each for each in wanted if not each.field.startswith("sample_")]  # the one-column table has room for them
    names = [capital(each.brief) if is_analyst else each.plain for each in wanted]
    rows = [[each.name, columns.KINDS[each.variable.kind], *columns.overview_cells(wanted, each)] for each in shown]
    return ReportTable(["Column", "Kind", "Blanks", "Different values", "Outliers", *names], rows)


def _overview(view: ProfileView) -> list[Content]:
    return [finding_list(soundness.findings(view.profile)), _cards(view)]


OVERVIEW: Section[ProfileView] = page_section(
    "overview",
    lambda view: soundness.headline(view.profile, view.naming),
    _overview,
    lambda view: soundness.contents(view.profile),
)


def parts_of(view: ProfileView, column: ColumnProfile, by_outcome: bool) -> list[ColumnPart]:
    """List the whole column, and then its rows with each outcome if they are wanted."""
    naming = view.naming
    parts = [ColumnPart(columns.shape(column).removesuffix("."), naming.rows, column.tally)]
    if by_outcome and view.dataset.classes:
        cases, others = view.dataset.classes
        for noun, rows, colour in ((naming.cases, cases, "rare"), (naming.others, others, "rows")):
            tally = tally_of(column.variable.values[rows])
            parts.append(ColumnPart(f"The {noun.n(tally.rows)}", noun, tally, colour))
    return parts


def part_by_part(view: ProfileView, column: ColumnProfile, parts: Sequence[ColumnPart]) -> Block:
    """Tabulate a column's statistics: of all its rows, and then of any other parts."""
    names = ["All", *(capital(part.rows.many) for part in parts[1:])] if parts[1:] else [f"All {view.naming.rows.many}"]
    lines = columns.statistics(column, [part.tally for part in parts], view.is_analyst)
    return table(ReportTable(["Figure", *names], lines), "ps-statistics")


def what_changes(view: ProfileView, column: ColumnProfile, parts: Sequence[ColumnPart]) -> Block:
    """Tabulate the statistics that differ between a column as it is and as it would be."""
    rows, *lines = columns.statistics(column, [part.tally for part in parts], view.is_analyst)
    changed = [line for line in lines if line[1] != line[2]]
    return table(ReportTable(["What changes", "Now", "Tidied"], [rows, *changed]), "ps-statistics")


def before_tidying(column: ColumnProfile) -> Block:
    preview = "This is a preview: your file and the other pages never change."
    return paragraph(f"{columns.blanks_and_outliers(column)} {preview}", "ps-quiet")
