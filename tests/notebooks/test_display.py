"""What a notebook saves of a report, and its charts as Plotly figures."""

import json
from html.parser import HTMLParser

import numpy as np
import pytest
from sklearn import metrics

from evaluation import InputError, evaluate
from evaluation.document.charts import BarChart, LineChart
from evaluation.document.dots import Dots
from tests.dated_files import months
from tests.files import FILES
from tests.forecast_files import drifting
from tests.task_files import TASK_FILES
from tests.tasks.test_next_list import NEW, OLD
from tests.trial_files import campaign

SMALL = FILES["good"][:200]
MARKUP = '"></iframe><b>$x$ &amp; %{y}'
KINDS = {
    "yes or no": lambda: evaluate(SMALL),
    "classes": lambda: evaluate(TASK_FILES["classes"][1]),
    "amounts": lambda: evaluate(TASK_FILES["amounts"][1]),
    "ranking": lambda: evaluate(next(frame for task, frame in TASK_FILES.values() if task == "ranking")),
    "forecast": lambda: evaluate(drifting(1)),
    "trial": lambda: evaluate(campaign(600).drop(columns="score")),
    "next list": lambda: evaluate(OLD[:400]).next_list(NEW[:400]),
}


class Output(HTMLParser):
    def __init__(self, report):
        super().__init__()
        self.tags, self.by_type = [], report._repr_mimebundle_()
        self.feed(self.by_type["text/html"])

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_report_shows_its_web_page_and_gives_its_charts(kind):
    report = KINDS[kind]().at(title=MARKUP)
    _, (tag, frame), *under = Output(report).tags
    assert (tag, frame["title"], [tag for tag, _ in under]) == ("iframe", MARKUP, ["div", "p"] * bool(report.findings))
    assert frame["srcdoc"].partition("</head>")[2] == report.export(".html").decode().partition("</head>")[2]
    assert "allow-same-origin" not in frame["sandbox"]
    figures, view = report.figures(totals_only=False), report._view
    charts = {each.key: each.picture(view) for each in view.slides()}
    for key, chart in charts.items():
        traces = figures[key].data if isinstance(chart, LineChart | BarChart | Dots) else ()
        if isinstance(chart, LineChart):
            lines = [each for each in traces if each.mode.startswith("lines")]
            for line, trace in zip(chart.lines, lines, strict=True):
                np.testing.assert_array_equal([trace.x, trace.y], [line.x, line.y])
        elif isinstance(chart, BarChart):
            assert list(traces[0].y) == list(chart.shares)
        elif isinstance(chart, Dots):
            assert [sum(x is not None for x in each.x) for each in traces] == [part.dots for part in chart.parts]
    assert all(json.loads(each.to_json())["data"] for each in figures.values())


def test_a_figure_holds_the_curve_and_by_default_only_the_steps_of_an_export():
    report = evaluate(SMALL)
    whole, shared = (
        next(each for each in report.figures(totals_only=only)["roc"].data if each.line.dash == "solid")
        for only in (False, True)
    )
    assert np.trapezoid(whole.y, whole.x) == pytest.approx(metrics.roc_auc_score(SMALL.actual, SMALL.score), abs=2e-3)
    cases = SMALL.actual.sum()
    assert np.diff(shared.y * cases + shared.x * (len(SMALL) - cases)).min().round() >= 10


def test_the_charts_of_the_other_decks_are_there_too():
    report = evaluate(months(rows=150))
    assert report.figures().keys() == report.at(deck="review").figures().keys() > evaluate(SMALL).figures().keys()


def test_names_stay_text_in_a_figure():
    report = evaluate(SMALL, rows=MARKUP)
    written = "".join(str(each.to_plotly_json()) for each in report.figures().values())
    assert "&lt;b&gt;&#36;x&#36;" in written
    assert "<b>" not in written


def test_the_saved_text_names_no_row():
    frame = SMALL.astype({"actual": object}).copy()
    frame.loc[7, "actual"] = "ask Mrs Quill"
    report = evaluate(frame)
    assert "Quill" in repr(report)
    saved = report._repr_mimebundle_()
    assert "Quill" not in str(saved)
    assert report.findings[0].code in saved["text/plain"]


def test_where_an_export_is_refused_it_gives_the_advice_and_the_cause():
    report = evaluate([0, 1, 1, 0, 1], [0.11, 0.93, 0.82, 0.34, 0.25])
    with pytest.raises(InputError) as refusal:
        report.figures()
    output = Output(report)
    assert [tag for tag, _ in output.tags] == ["div", "p", "p", "p"]
    advice, cause, _ = output.by_type["text/plain"].splitlines()
    assert (advice, cause) == ("Should we use this model? Not yet.", f"No report is shown. {refusal.value}")
    assert "roc" in report.figures(totals_only=False)
