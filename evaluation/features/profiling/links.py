"""Charts of what goes with the outcome, and of what goes together."""

import numpy as np

from ...document.charts import Cell, Chart, ReportTable
from ...document.palette import COLOURS
from ...stats.profiling.links import OutcomeLink
from ...text.numbers import count, percent, to_places
from ..dataset.level_bars import INK, Drawn, add_bars, add_baseline, named_rows
from ..dataset.naming import Naming, group_name, quote
from . import going_together
from .profile import ColumnProfile, Profile

_MOST_SHOWN, _MOST_LISTED = 8, 40
_STRENGTH = to_places(2)


def _overall(link: OutcomeLink) -> float:
    return float(link.cases.sum() / link.rows.sum())


def outcome_links(profile: Profile, naming: Naming, analyst: bool) -> Drawn:
    """Chart the columns that go most with the outcome. There must be one."""
    listed = profile.outcome_links[:_MOST_LISTED]
    spans = [link.rates[list(link.extremes)].tolist() for _, link in listed]
    names = [c.name + (f" ({_STRENGTH(link.strength)})" if analyst else "") for c, link in listed]
    high = max(span[1] for span in spans[:_MOST_SHOWN]) or 1.0
    title = f"Share that {naming.happened}, lowest group to highest"
    figure = named_rows(names[:_MOST_SHOWN], title, high * 1.45, percent, 1)
    figure.update_xaxes(range=[-high * 0.04, high * 1.45])
    for place, (span, (_, link)) in enumerate(zip(spans, listed[:_MOST_SHOWN], strict=False)):
        figure.add_scatter(
            x=span,
            y=[place, place],
            mode="lines+markers+text",
            line={"color": COLOURS["rare"], "width": 3},
            marker={"size": 12, "color": ["white", COLOURS["rare"]], "line": {"color": COLOURS["rare"], "width": 2}},
            text=["", f" {percent(span[1])} of {count(link.rows[link.extremes[1]])}"],
            textposition="middle right",
            textfont=INK,
        )
    add_baseline(figure, _overall(listed[0][1]), f"All: {percent(_overall(listed[0][1]))}")
    rows: list[list[Cell]] = [
        [
            column.name,
            *(f"{percent(link.rates[g])} ({group_name(column.variable, link.grouping, g)})" for g in link.extremes),
            _STRENGTH.cell(link.strength),
        ]
        for column, link in listed
    ]
    how = (
        f"Each column is cut into groups. A line runs from the group where fewest {naming.happened} to the one where "
        "most did. The strongest link is on top, and a large group counts for more than a small one."
    )
    if analyst:
        how += " In brackets is Cramér's V with Bergsma's correction, on up to 30 categories or about ten bands."
    header = ["Column", "Lowest group", "Highest group", "Cramér's V" if analyst else "Strength, 0 to 1"]
    return Chart(title=going_together.strongest(profile), how_to_read=how, table=ReportTable(header, rows)), figure


def rates(column: ColumnProfile, link: OutcomeLink, naming: Naming) -> Drawn:
    groups = np.flatnonzero(link.rows)
    if column.variable.is_labelled:
        groups = groups[np.argsort(-link.rates[groups], kind="stable")]
    names = [group_name(column.variable, link.grouping, group) for group in groups.tolist()]
    shares, rows, cases = (each[groups].tolist() for each in (link.rates, link.rows, link.cases))
    figure = named_rows(names, f"Share that {naming.happened}", max(shares) * 1.4, percent, 1)
    labels = [f"{percent(share)} of {count(size)}" for share, size in zip(shares, rows, strict=True)]
    add_bars(figure, shares, labels, "rare")
    add_baseline(figure, _overall(link), f"All: {percent(_overall(link))}")
    how = (
        f"Each bar is a group of {quote(column.name)}, with its size beside it. The dashed line is the whole file. "
        "A small group can stand out by luck, so the title quotes only sizeable ones."
    )
    lines = list(zip(names, map(count.cell, rows), map(count.cell, cases), map(percent.cell, shares), strict=True))
    table = ReportTable([column.name, f"All {naming.rows.many}", f"Of which {naming.cases.many}", "Share"], lines)
    return Chart(title=going_together.contrast(column, link, naming), how_to_read=how, table=table), figure


def pairs(profile: Profile, analyst: bool) -> Drawn:
    """Chart the pairs of columns that go together most. There must be one."""
    shown = profile.pairs[:_MOST_SHOWN]
    names = [f"{pair.first} + {pair.second}" for pair in shown]
    figure = named_rows(names, "0 is no link; 1 is in lockstep", 1.2, lambda step: f"{step:g}", 1)
    labels = [_STRENGTH(abs(pair.value)) + (", opposed" if pair.value < 0 else "") for pair in shown]
    add_bars(figure, [abs(pair.value) for pair in shown], labels, "rows")
    rows: list[list[Cell]] = []
    for pair in profile.pairs[:_MOST_LISTED]:
        measure = ["Spearman" if pair.is_signed else "Cramér's V"] if analyst else []
        both = f"{pair.first} and {pair.second}"
        rows.append([both, _STRENGTH.cell(pair.value), going_together.manner(pair), *measure])
    how = (
        "The longer a bar, the better one column can be guessed from the other. Opposed means that one rises as "
        f"the other falls. Links that luck could explain are left out. {going_together.pair_limits(profile)}"
    )
    table = ReportTable(["Columns", "Link", "How", *(["Measure"] if analyst else [])], rows)
    return Chart(title=going_together.closest(profile), how_to_read=how.strip(), table=table), figure
