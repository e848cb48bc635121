"""The verdict of training one quick model in every way."""

from ...document.charts import Cell, ReportTable
from ...stats.resampling.contest import ResamplingContest, Standing
from ...stats.roc import auc, average_precision
from ...text import numbers
from ..dataset.naming import Naming
from .rebalancing import NAMES

VERDICTS = {"better": "Better", "worse": "Worse", "unclear": "No clear difference"}
_INFLATED = 1.2
_TELLING = 30  # with fewer rare rows to judge on, only a huge gain could show


def _best(standings: list[Standing]) -> Standing | None:
    return max((each for each in standings if each.verdict == "better"), key=lambda each: each.found, default=None)


def verdict(contest: ResamplingContest, standings: list[Standing], naming: Naming) -> str:
    if best := _best(standings):
        low, high = map(numbers.count, (max(best.extra_range.low, 1), best.extra_range.high))
        return (
            f"{NAMES[best.entry.way]} helped in our trial: it found {numbers.count(best.extra)} more "
            f"{naming.rare.many} than no resampling, plausibly {low} to {high}."
        )
    if contest.test.rare < _TELLING:
        few = naming.rare.n(contest.test.rare)
        return f"We cannot tell yet whether rebalancing helps: the trial had only {few} to find."
    return "Rebalancing did not clearly help in our trial: simply moving the cut-off does as well."


def chart_title(standings: list[Standing], length: int, naming: Naming) -> str:
    plain = f"With no resampling, a list of {length:,} finds {naming.rare.n(standings[0].found)}"
    if best := _best(standings):
        return f"{plain}; with {NAMES[best.entry.way]}, {numbers.count(best.found)}"
    return f"{plain}; nothing clearly beats that"


def inflation(contest: ResamplingContest, naming: Naming) -> str:
    scores = [entry.mean_score for entry in contest.entries[1:]]
    truth = f"{numbers.percent(contest.rate)} really are {naming.rare.many}"
    if max(scores, default=0.0) < contest.rate * _INFLATED:
        return f"The scores stay close to the truth here: {truth}"
    return f"Rebalancing inflates the scores: they average up to {numbers.percent(max(scores))}, when {truth}"


def the_illusion(contest: ResamplingContest, naming: Naming) -> str:
    """Why resampling seems to help at a fixed score: its list is longer, not better."""
    plain, *rest = contest.entries
    entry = next((entry for entry in rest if entry.way == "random-over"), None)
    if entry is None:
        return ""
    before, after = (each.counts.confusion(each.counts.position_of(0.5)) for each in (plain, entry))
    if after.found <= before.found:
        return ""
    return (
        f"With the cut-off left at a score of 50%, oversampling seems to help: it finds {naming.rare.n(after.found)} "
        f"instead of {numbers.count(before.found)}. But its list grows from {numbers.count(before.listed)} to "
        f"{numbers.count(after.listed)}. Given a list that long, the model without resampling finds "
        f"{numbers.count(plain.counts.found_within(after.listed))}."
    )


def how_it_was_judged(contest: ResamplingContest, naming: Naming) -> str:
    return (
        f"We trained one quick model in {len(contest.entries)} ways on {naming.rows.n(contest.trained_on)}. "
        f"Each then ranked the same {numbers.count(len(contest.test.is_rare))} untouched ones, which hold "
        f"{naming.rare.n(contest.test.rare)}. Your own model may respond differently."
    )


def measures(contest: ResamplingContest) -> ReportTable:
    rows: list[list[Cell]] = []
    for entry in contest.entries:
        area, half = auc(entry.counts), entry.counts.confusion(entry.counts.position_of(0.5))
        assert area is not None
        bounds = f" ({' to '.join(map(numbers.fixed, area.range))})" if area.range else ""
        precision = numbers.to_places(3).cell(average_precision(entry.counts) or 0)
        counts = map(numbers.count.cell, (half.listed, half.found, contest.entries[0].counts.found_within(half.listed)))
        rows.append([NAMES[entry.way], numbers.fixed(area.value) + bounds, precision, *counts])
    at_half = ["Listed at 0.5", "Found at 0.5", "No resampling, same length"]
    return ReportTable(["Trained with", "AUC (95% range)", "Average precision", *at_half], rows)
