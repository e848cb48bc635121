"""A model's periods in the workbook."""

from dataclasses import replace

from ....document.sheets import Sheet
from ..sheets import as_shown
from ..view import View
from . import pictures, wording


def periods_sheet(view: View) -> list[Sheet]:
    if view.tracker is None:
        return []
    table = pictures.table(view, len(view.tracker.track.periods), with_ranges=True)
    notes = [
        wording.answer(view),
        view.tracker.basis,
        view.tracker.departure,
        "No figure here follows the Summary's cells.",
    ]
    rows = [list(map(as_shown, row)) for row in table.rows]
    return [Sheet("Over time", "Is it still working?", " ".join(filter(None, notes)), replace(table, rows=rows))]
