"""Charts of the trial: what each way of training finds, and what it does to the scores."""

from ...document.charts import Cell, Chart, ReportTable
from ...document.palette import COLOURS
from ...stats.resampling.contest import ResamplingContest, Standing
from ...text.numbers import capital, count, percent
from ..dataset.level_bars import INK, Drawn, add_bars, add_baseline, named_rows
from ..dataset.naming import Naming
from . import would_it_help
from .rebalancing import NAMES


def _signed(number: float) -> str:
    return f"+{count(number)}" if round(number) > 0 else count(number)


def _verdict(standing: Standing) -> str:
    return "The yardstick" if standing.entry.way == "none" else would_it_help.VERDICTS[standing.verdict]


def found(contest: ResamplingContest, standings: list[Standing], length: int, naming: Naming) -> Drawn:
    names, at_random = [NAMES[each.entry.way] for each in standings], length * contest.rate
    high = max(at_random, *(each.found_range.high for each in standings))
    title = f"{capital(naming.rare.many)} found, of {count(contest.test.rare)}"
    figure = named_rows(names, title, high * 1.04, count, contest.test.rare)
    add_bars(figure, [each.found for each in standings], [], "found")
    figure.update_traces(
        error_x={
            "array": [each.found_range.high - each.found for each in standings],
            "arrayminus": [each.found - each.found_range.low for each in standings],
            "color": COLOURS["ink"],
            "thickness": 1.5,
        }
    )
    for place, each in enumerate(standings):
        weight = 400 if each.verdict == "unclear" else 700
        for shift, text, font in ((8, f"<b>{count(each.found)}</b>", INK), (64, _verdict(each), {"weight": weight})):
            figure.add_annotation(
                x=1, xref="paper", xanchor="left", xshift=shift, y=place, text=text, font=font, showarrow=False
            )
    add_baseline(figure, at_random, f"At random: {count(at_random)}")
    figure.update_layout(margin_r=210)
    rows: list[list[Cell]] = [
        [
            name,
            count.cell(each.found),
            " to ".join(map(count, each.found_range)),
            f"{_signed(each.extra)} ({' to '.join(map(_signed, each.extra_range))})" if place else "",
            _verdict(each),
        ]
        for place, (name, each) in enumerate(zip(names, standings, strict=True))
    ]
    how = (
        "Every list has the same length, so a longer bar is a better model. The thin line is the plausible range. "
        "A method is called better or worse only if luck cannot explain its gap from no resampling. "
        "Class weights keep every row, but tell the model that a rare one counts for more."
    )
    table = ReportTable(["Trained with", "Found", "Plausibly", "Against no resampling", "Verdict"], rows)
    return Chart(title=would_it_help.chart_title(standings, length, naming), how_to_read=how, table=table), figure


def scores(contest: ResamplingContest, naming: Naming) -> Drawn:
    names, means = [NAMES[entry.way] for entry in contest.entries], [entry.mean_score for entry in contest.entries]
    figure = named_rows(names, "Average score of the untouched rows", max(contest.rate, *means) * 1.15, percent, 1)
    add_bars(figure, means, list(map(percent, means)), "rows")
    add_baseline(figure, contest.rate, f"The truth: {percent(contest.rate)}")
    how = (
        f"Honest scores average the real share of {naming.rare.many}. A model trained on rebalanced rows takes them "
        "to be common, so its scores cannot be read as chances."
    )
    table = ReportTable(["Trained with", "Average score"], list(zip(names, map(percent.cell, means), strict=True)))
    return Chart(title=would_it_help.inflation(contest, naming), how_to_read=how, table=table), figure
