"""What every story ends with: the file's columns, the method, and what it all rests on."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np

from ...document.charts import ReportTable
from ...document.section import Section, as_the
from ...features.dataset.dataset import Dataset
from ...features.dataset.figures import mean_and_spread
from ...stats.disclosure import amounts, are_few
from ...stats.profiling.oddities import fences_of
from ...stats.profiling.summary import mean_and_variance
from ...stats.profiling.tally import Tally, tally_of
from ...tables.limits import MOST_ROWS_READ_WHOLE
from ...text.numbers import capital, count
from ...threads import side_by_side
from . import advice
from .over_time import sections as over_time
from .view import View
from .what_changed import sections as what_changed

_MOST_COLUMNS = 10


def _for_a_decline(answer: Section[Any]) -> Section[Any]:
    def applies(view: View) -> bool:
        return bool(answer.applies(view)) and "recent_decline" in (*view.decision.reasons, *view.decision.doubts)

    return replace(answer, deck="approval", applies=applies, serves=as_the("alarm"))


# A review's first slide joins the approval's story where the model has got worse.
DECLINE = _for_a_decline(what_changed.OPENING_SLIDES[0]), _for_a_decline(over_time.SLIDES[0])


def closing_slides(method: Sequence[tuple[str, str]]) -> list[Section[Any]]:
    headline = "Every figure comes from the file's own rows, by standard methods."
    table = ReportTable(["Matter", "Method"], method, prose=True)
    return [
        *what_changed.OPENING_SLIDES,
        *over_time.SLIDES,
        *what_changed.CLOSING_SLIDES,
        Section("profile", "The file's columns", _profile_title, _profile, appendix=True),
        Section("method", "The method", lambda _: headline, lambda _: table, appendix=True),
    ]


def text_part(key: str, name: str, sentences: Callable[[Any], Sequence[str]]) -> Section[Any]:
    return Section(key, name, lambda _: "", points=sentences)


def which_model(applies: Callable[[Any], object]) -> Section[Any]:
    """Close the text report of a file with several models."""
    return Section(
        "models",
        "The models compared",
        lambda view: f"These figures are for “{view.model.name}”.",
        points=lambda view: [advice.best_model(view)],
        applies=applies,
    )


def _described(view: View) -> list[str]:
    """Never free text, and in a long file only the columns that the figures rest on, as others are slow to convert."""
    table, roles = view.predictions.table.written_out, view.predictions.roles
    used = {roles.actual, *roles.score, roles.predicted, roles.rank, roles.weight}
    others = (name for name in table.columns if name not in used and table.row_count <= MOST_ROWS_READ_WHOLE)
    brief = (name for name in others if not table.sample.column(name).is_prose)
    return list(islice(chain((name for name in table.columns if name in used), brief), _MOST_COLUMNS))


def _profile_title(view: View) -> str:
    table, described = view.predictions.table.written_out, len(_described(view))
    shown = f", of which {described} are described here" if described < len(table.columns) else ""
    if table.row_count < table.whole_row_count:
        shown = f"{shown or ', described here'} from a sample of {count(table.row_count)} rows"
    rows = f"{count(table.whole_row_count)} row{'' if table.whole_row_count == 1 else 's'}"
    return f"The file has {rows} and {len(table.columns)} columns{shown}."


def _profile(view: View) -> ReportTable:
    """Counts and means only: a minimum, a maximum or a commonest value would be somebody's own cell."""
    predictions, table = view.predictions, view.predictions.table
    unjudged = table.rows_in_all - view.model.judged.row_count

    def gives_away(name: str, tally: Tally) -> bool:
        """Whether the mean or spread rests on a few rows or on one huge cell, or differs by a few from a slide's."""
        if view.least_step == 1:
            return False
        differing = (unjudged, bool(view.model.rounded)) if name == predictions.actual else ()
        # Measured from the commonest value, so that the zeros of a column that is mostly zeros do not count.
        gaps = tally.values - tally.values[tally.counts.argmax()]
        cells = amounts(gaps / (np.abs(gaps).max() or 1)).times(tally.counts)
        return cells.exposes() or any(map(are_few, (tally.filled, *differing)))

    def row(name: str) -> list[str]:
        variable = Dataset(table.written_out).variable(name)
        tally, spread = tally_of(variable.values), ["", "", ""]
        if variable.kind == "number" and tally.filled and (fences := fences_of(tally)):
            mean, variance = mean_and_variance(tally)
            figures = mean_and_spread(mean, math.sqrt(variance), variable.precision)
            spread = [count(fences.count(tally)), *(["", ""] if gives_away(name, tally) else figures)]
        shown = view.words.names.column(name)
        return [shown, capital(variable.kind), count(tally.blanks), count(len(tally.values)), *spread]

    def make() -> ReportTable:
        header = ["Column", "Kind", "Blanks", "Distinct", "Outliers", "Mean", "Standard deviation (÷ n)"]
        return ReportTable(header, side_by_side(row, _described(view)))

    return view.memo.get("profile-table", (view.least_step, unjudged, view.words.names), make)
