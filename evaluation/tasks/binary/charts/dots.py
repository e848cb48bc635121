"""The list, or the outcome alone, as a grid of dots."""

from ....document.charts import ReportTable
from ....document.dots import DotGrid, Dots, Part
from ....stats.confusion import Confusion
from ....text.numbers import capital, count
from ..view import BinaryView, once_per_view
from ..wording.the_list import cell_names


@once_per_view
def of_the_list(view: BinaryView) -> Dots:
    names = {kind.replace("_", "-"): (name, kind.replace("_", "-")) for kind, name in cell_names(view).items()}
    how = (
        f"{capital(view.words.all_cases)} come first, on the left: solid if the list finds them, and rings if it "
        "misses them. Diamonds are on the list for nothing."
    )
    if (words := view.words).turns_away:
        how = (
            f"{capital(words.all_cases)} come first, on the left: solid if {words.declined}, and rings if "
            f"{words.approved}. Diamonds are good {words.all_rows} that are {words.declined}."
        )
    return _dots(view, view.tally, names, how)


@once_per_view
def of_the_outcome(view: BinaryView) -> Dots:
    names = {"found": (capital(view.words.all_cases), "rare"), "left-alone": ("The rest", "left-alone")}
    how = f"The large dots are the {view.words.all_cases}. In real life they are scattered among the rest."
    return _dots(view, Confusion(view.tally.cases, 0, 0, view.tally.others), names, how)


def _dots(view: BinaryView, tally: Confusion, names: dict[str, tuple[str, str]], how_to_read: str) -> Dots:
    grid, words = DotGrid.of(view.counts.total, not (view.card.is_scaled or view.card.is_weighted)), view.words
    dots, outlines = grid.share_out(tally), grid.outlines(tally)
    parts = tuple(
        Part(names[kind][0], getattr(tally, kind.replace("-", "_")), names[kind][1], dots[kind], outlines[kind])
        for kind in dots
        if kind in names
    )
    each = f"is one {words.row}" if grid.rows_per_dot == 1 else f"stands for {words.n_rows(grid.rows_per_dot)}"
    return Dots(
        title=f"Each dot {each}",
        how_to_read=f"{how_to_read} A group too small for a whole dot still gets one.",
        table=ReportTable(["Group", capital(words.all_rows)], [[part.name, count.cell(part.rows)] for part in parts]),
        grid=grid,
        parts=parts,
    )
