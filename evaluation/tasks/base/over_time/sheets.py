"""A model's periods in the workbook."""

from ....document.sheets import Sheet
from ..sheets import fixed_sheet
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
    return [fixed_sheet("Over time", "Is it still working?", notes, table)]
