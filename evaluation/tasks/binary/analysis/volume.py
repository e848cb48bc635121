"""How many rows come in a period, which the dates tell unless the user does."""

from typing import Any

from ....data import Model, Predictions
from ....data.array_rows import source_of, unjudged_source
from ....errors import InputError
from ....memo import Memo
from ....options import Options
from ....stats.periods import LENGTHS, Every
from ....stats.population import weights_are_shares


def unit_of(period: str | None) -> Every | None:
    """The length of time that the audience's word names, if it is one of the calendar's."""
    word = (period or "").strip().lower().removeprefix("working ").removesuffix("s")
    return next((each for each in LENGTHS if each == word), None)


def _rows_in_all(predictions: Predictions, model: Model[Any]) -> float:
    sources = [source_of(predictions.table, model.judged), *filter(None, [unjudged_source(predictions.table, model)])]
    if sources[0].is_weighted:
        tables = [counts for each in sources for counts in each.counts_by(None).values()]
        if not weights_are_shares(tables[0]):
            return sum(counts.total for counts in tables)
    return float(model.judged.row_count + (model.pending.row_count if model.pending else 0))


def with_volume(options: Options, predictions: Predictions, memo: Memo) -> Options:
    """Take the volume from the dates, where a period or a limit calls for one. A limit then holds for each period."""
    model, period = predictions.model(options.get("model")), options.get("period")
    limit = next((name for name in ("capacity", "budget") if options.get(name) is not None), None)
    if options.get("volume") is not None or not (period or limit):
        return options
    calendar = model.timeline.calendar if model.timeline else None
    unit = unit_of(period or calendar.every) if calendar else None
    if calendar is not None and unit is not None and (period or len(calendar) > 1):
        rows = memo.get(("rows in all", model.name), model, lambda: _rows_in_all(predictions, model))
        volume = rows / float(calendar.lengths_in(unit).sum())
        return {**options, "volume": round(volume) if volume >= 100 else max(volume, 1), "period": period or unit}
    if period and limit:
        cause = f"A {limit} for each {period} needs the number of rows that come in one, and nothing here gives it."
        fix = "Give that number as the volume (--volume), choose the date of scoring, or leave the period out."
        raise InputError(cause, fix, setting="volume")
    return options
