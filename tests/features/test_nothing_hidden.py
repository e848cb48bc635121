"""The profile shows what is odd in a column, with true figures, and raises no alarm over what is ordinary."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from pptx import Presentation

from evaluation import evaluate
from evaluation.assets import ROOT
from evaluation.features.dataset.dataset import Dataset
from evaluation.features.dataset.figures import figure
from evaluation.features.dataset.naming import Noun
from evaluation.features.profiling import columns, soundness
from evaluation.features.profiling.distributions import ColumnPart, distributions
from evaluation.features.profiling.profile import profile_of
from evaluation.render.plain_data import profile_data, profile_text
from evaluation.stats.profiling.oddities import strays
from evaluation.stats.profiling.tally import tally_of
from evaluation.stats.profiling.treatment import Treatment, treat
from evaluation.tables import read_table
from tests.dashboard.driver import Visit
from tests.features.helpers import profile
from tests.files import FILES


def described(values):
    return profile(pd.DataFrame({"id": [f"C{row}" for row in range(len(values))], "x": values}))


def finding(values, code):
    return next((each for each in soundness.findings(described(values)) if each.code == code), None)


def line_of_text(values):
    header, _, line = (re.split(r"  +", each) for each in profile_text(described(values)).split("\n\n")[-2].split("\n"))
    return dict(zip(header, line, strict=True))


def refunds(*odd, usual=0.0, share=0.13):
    rng = np.random.default_rng(0)
    values = np.where(rng.random(600) < share, rng.uniform(1, 60, 600).round(2), usual)
    values[410 : 410 + len(odd)] = odd
    return values


@pytest.mark.parametrize(
    ("values", "count"),
    [
        (refunds(250_000), 1),
        (refunds(-250_000), 1),
        (refunds(250_000, usual=30), 1),
        (refunds(250_000, share=0), 1),
        (refunds(250_000, share=0.005), 1),
        (refunds(250_000, share=1), 1),
        (refunds(250_000, 180_000, 180_000), 3),
    ],
)
def test_a_far_out_value_is_found_whatever_the_rest_are_like(values, count):
    found = finding(values, "outliers")
    assert found.severity == "warning"
    assert "250,000 on line 412" in found.message
    assert profile_data(described(values))["columns"][1]["outliers"] == int(line_of_text(values)["outliers"]) == count
    assert treat(values, Treatment(outliers="drop")).dropped == count


def test_the_histogram_names_what_lies_beyond_its_edge():
    column = described(refunds(250_000)).columns["x"]
    ((_, drawn),) = distributions(column, [ColumnPart("", Noun("row", "rows"), column.tally)])
    tail, *_, average = drawn.layout.annotations
    assert tail.text.endswith("reaching 250,000")
    assert (average.text.endswith("off the scale"), average.xanchor) == (True, "right")


def test_a_placeholder_does_not_hide_a_far_out_value():
    assert "250,000 on line 412" in finding(refunds(250_000, -1, -1), "outliers").message


ORDINARY = {
    "amounts": lambda rng, n: rng.lognormal(4, 1, n).round(2),
    "very skewed amounts": lambda rng, n: rng.lognormal(4, 2, n).round(2),
    "waits": lambda rng, n: rng.exponential(30, n).round(),
    "counts": lambda rng, n: rng.poisson(0.8, n),
    "uneven counts": lambda rng, n: rng.negative_binomial(0.5, 0.2, n),
    "flags": lambda rng, n: rng.random(n) < 0.01,
    "gains and losses": lambda rng, n: rng.standard_t(4, n),
}


@pytest.mark.parametrize("filled", [1, 0.13])
@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_columns_have_no_strays(name, filled):
    rng = np.random.default_rng(1)
    drawn = (ORDINARY[name](rng, rows) * (rng.random(rows) < filled) * 1.0 for rows in [60, 300, 2000, 10_000] * 25)
    assert sum(len(strays(tally_of(values))) > 0 for values in drawn) <= 1


@pytest.mark.parametrize("name", ["bank_marketing", "diabetes", "digits", "digit_search"])
def test_the_samples_raise_no_warning_of_outliers(name):
    found = soundness.findings(profile_of(Dataset(read_table(ROOT / f"assets/sample/{name}.csv.gz"))))
    assert ("outliers", "warning") not in [(each.code, each.severity) for each in found]


@pytest.mark.parametrize(
    ("number", "text"),
    [(999.96, "999.96"), (0.999991, "0.99999"), (1000, "1,000"), (0.1 * 3, "0.3"), (-12.3456, "−12.35"), (-0.0, "0")],
)
def test_a_figure_is_never_rounded_up_to_the_next_power_of_ten(number, text):
    assert figure(number) == text


def test_a_cells_value_is_shown_as_written():
    line = line_of_text([999.95, 999.95, 12_345_678_901_234.5, 1234.56, 20.05])
    assert (line["mode"], line["median"], line["min"]) == ("999.95", "999.95", "20.05")
    assert line["max"] == "12,345,678,901,234.5"


@pytest.mark.parametrize("places", [5, 14])
@pytest.mark.parametrize(("centre", "spread"), [(51.5, 0.003), (0.5123, 0.0001), (1_700_000, 0.4)])
def test_close_values_are_told_apart(centre, spread, places):
    values = np.random.default_rng(0).normal(centre, spread, 400).round(places)
    column = described(values).columns["x"]
    shown = [float(each.replace(",", "")) for each in re.findall(r"\d[\d,.]*", columns.at_a_glance(column))]
    assert shown == pytest.approx(np.quantile(values, [0.25, 0.75]), abs=spread / 10)
    ((chart, drawn),) = distributions(column, [ColumnPart("", Noun("row", "rows"), column.tally)])
    for names in ([row[0] for row in chart.table.rows], drawn.layout.xaxis.ticktext):
        assert len(set(names)) == len(names)


def test_a_card_gives_the_middle_half_in_few_figures():
    column = described([10.25, 50.5, 50.72, 90.1, 138.79, 139, 400.33, 95.5]).columns["x"]
    assert columns.at_a_glance(column) == "Half are 51 to 139"


@pytest.mark.parametrize("code", [2017, 0, 9999])
def test_years_have_no_separator(code):
    years = [*np.random.default_rng(0).integers(2010, 2025, 200), *[code] * 30]
    line, column = line_of_text(years), described(years).columns["x"]
    said = [line[name] for name in ("mode", "mean", "median", "min", "max")]
    assert not re.search(r"\d,\d", " ".join([*said, columns.at_a_glance(column), columns.shape(column)]))
    assert line_of_text([value * 7 % 3000 for value in range(600)])["max"] == "2,996"


def test_the_text_says_that_std_divides_by_n():
    assert line_of_text([2, 4, 4, 4, 5, 5, 7, 9])["std (n)"] == "2"
    assert "not by n − 1" in profile_text(described([2, 4, 4]))


@pytest.mark.parametrize("share", [0.02, 0.18, 0.6])
def test_numbers_with_unknown_among_them_are_measured(share):
    rng = np.random.default_rng(0)
    income = pd.Series(rng.integers(20_000, 90_000, 500)).mask(rng.random(500) < share)
    data = profile_data(described(income.astype(object).fillna("Unknown")))
    column = data["columns"][1]
    assert (column["kind"], column["missing"]) == ("number", income.isna().sum())
    assert (column["mean"], column["median"]) == pytest.approx((income.mean(), income.median()))
    (found,) = data["findings"]
    assert "written as “Unknown” in “x”" in found["message"]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [(["2025-03-01", "2025-04-17"], "date"), (["01", "02"], "category"), (["3", "many"], "category")],
)
def test_unknown_leaves_a_column_the_kind_that_its_other_cells_are(cells, kind):
    assert described([*cells, "unknown"] * 30).columns["x"].variable.kind == kind


def test_a_placeholder_is_said_to_distort_the_average_only_when_it_does():
    lone = finding([-1, *range(499)], "placeholder_numbers")
    assert (lone.severity, "distorts" in lone.message, "−1 on line 2" in lone.message) == ("note", False, True)
    for values, averages in (([-1] * 100 + [*range(499)], "207.3 with it and 249"), ([9999, 1, 2, 3], "2,501.25 with")):
        found = finding(values, "placeholder_numbers")
        assert (found.severity, f"distorts the average, which is {averages}" in found.message) == ("warning", True)


def odd_file():
    rng = np.random.default_rng(0)
    return FILES["good"].assign(
        refund=refunds(250_000),
        year=rng.integers(2012, 2023, 600),
        latitude=rng.normal(51.5074, 0.003, 600).round(5),
        income=np.where(np.arange(600) % 5, (np.arange(600) % 7 * 100).astype(str), "unknown"),
    )


def test_the_slide_has_the_same_figures():
    frame = odd_file()
    deck = Presentation(io.BytesIO(evaluate(frame, slides="all").export(".pptx")))
    tables = [shape.table for slide in deck.slides for shape in slide.shapes if shape.has_table]
    grids = [[[cell.text for cell in row.cells] for row in table.rows] for table in tables]
    header, *rows = next(grid for grid in grids if grid[0][:2] == ["Column", "Kind"])
    said = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert (said["refund"]["Outliers"], said["income"]["Kind"], said["income"]["Blanks"]) == ("1", "Number", "120")
    assert said["year"]["Mean"] == f"{frame.year.mean():.1f}".removesuffix(".0")
    assert float(said["latitude"]["Mean"]) == pytest.approx(frame.latitude.mean(), abs=1e-4)
    assert said["year"]["Standard deviation (÷ n)"] == f"{frame.year.std(ddof=0):.3g}"


def test_the_page_opens_on_the_far_out_value_and_counts_it():
    visit = Visit(odd_file()).open("your_data").set("analyst_view", True)
    for words in ("“refund” is 250,000 on line 412", "Outliers 1 ", "Std (n)", "That would change 1 value"):
        assert words in visit.text
