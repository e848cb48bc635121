"""The list, or the outcome alone, as a grid of dots."""

from ....document.charts import Grid
from ....document.dots import DotGrid, Dots, Part
from ....stats.confusion import Confusion
from ....text.numbers import capital, count
from ..view import Scene, once_per_scene
from ..wording.the_list import cell_names


@once_per_scene
def of_the_list(at: Scene) -> Dots:
    names = {kind.replace("_", "-"): (name, kind.replace("_", "-")) for kind, name in cell_names(at).items()}
    how = (
        f"{capital(at.words.all_cases)} come first, on the left: solid if the list finds them, and rings if it "
        "misses them. Diamonds are on the list for nothing."
    )
    return _dots(at, at.tally, names, how)


@once_per_scene
def of_the_outcome(at: Scene) -> Dots:
    names = {"found": (capital(at.words.all_cases), "rare"), "left-alone": ("The rest", "left-alone")}
    how = f"The large dots are the {at.words.all_cases}. In real life they are scattered among the rest."
    return _dots(at, Confusion(at.tally.cases, 0, 0, at.tally.others), names, how)


def _dots(at: Scene, tally: Confusion, names: dict[str, tuple[str, str]], how_to_read: str) -> Dots:
    grid, words = DotGrid.of(at.counts.total, not (at.card.is_scaled or at.card.is_weighted)), at.words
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
        table=Grid(["Group", capital(words.all_rows)], [[part.name, count(part.rows)] for part in parts]),
        grid=grid,
        parts=parts,
    )
