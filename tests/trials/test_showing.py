"""A trial in the dashboard and in every export."""

import numpy as np
import pytest

from evaluation import evaluate
from evaluation.dashboard.navigation import pages_for
from tests.dashboard.driver import Visit, text_of
from tests.render.exported import files_in, shared_story, slides, workbook
from tests.trial_files import WORDS, campaign, counted, spending

CALLS = counted(called=(300, 1000), control=(100, 500))


def told(story):
    parts = [
        (each.headline, each.points, each.questions, each.picture and each.picture.table.spelled)
        for each in story.slides
    ]
    return str(parts)


@pytest.mark.parametrize("frame", [CALLS, campaign()], ids=["alone", "beside a model"])
def test_every_export_gives_the_answer(frame):
    report = evaluate(frame, action_cost=2, case_value=60, **WORDS)
    answer = next(sentence for sentence in report.summary if sentence.startswith("Calling worked"))
    titles = [slide.shapes.title.text for slide in slides(report.export(".pptx"))]
    assert titles[:2] == ["Did it work?", answer]
    assert answer in text_of(report.export(".html").decode())
    book = workbook(report.export(".xlsx"))
    assert answer in [cell for row in book["Summary"].values for cell in row]
    assert any(name.endswith(".png") for name in files_in(report.export(".zip")))


def test_the_workbooks_money_follows_its_costs():
    content = evaluate(CALLS, action_cost=2, case_value=60, incentive=5).export(".xlsx")
    gain = lambda book: next(row[1] for row in book["2 Did it pay"].values if row[0] == "Gain after costs")  # noqa: E731
    assert gain(workbook(content)) == pytest.approx(2500)
    assert "-1000*action_cost+-1*fixed_cost+-300*incentive+100*case_value" in gain(workbook(content, formulas=True))


def test_the_models_deck_can_be_had_instead():
    keys = lambda **options: {slide.key for slide in shared_story(campaign(), **options).slides}  # noqa: E731
    assert "did-it-work" in keys() - keys(deck="approval")


def test_exports_leave_out_a_mean_that_one_row_makes():
    amounts = np.random.default_rng(0).uniform(9, 11, 200)
    frame = spending(np.append(amounts, 1e6), amounts)
    assert "4,985" in " ".join(evaluate(frame).summary)
    shared = told(shared_story(frame))
    assert "4,98" not in shared
    assert "Figures are left out" in shared


def test_exports_leave_out_an_arm_of_a_few_rows():
    frame = counted(control=(100, 500), email=(200, 500), letter=(3, 4))
    assert "75" not in told(shared_story(frame))


def test_exports_leave_out_money_that_one_row_makes():
    frame = CALLS.assign(order=np.random.default_rng(0).uniform(40, 60, len(CALLS)))
    options = {"actual": "bought", "action_cost": 1, "case_value": "order"}
    assert "What it brought" in told(shared_story(frame, **options))
    frame.loc[0, "order"] = 1e7
    assert "What it brought" not in told(shared_story(frame, **options))


def test_the_sample_says_that_it_is_simulated():
    visit = Visit().click("Read a simulated trial")
    assert "Of every 100 customers we called, 22 bought; of every 100 we left alone, 15 did." in visit.text
    assert "the example costs, calling gained about €28,000" in visit.text
    assert "Simulated" in visit.space.view.predictions.table.name
    assert "This sample is simulated" in visit.open("start").text


def test_the_dashboard_asks_for_the_control_and_then_for_the_rest():
    frame = CALLS.assign(variant=np.where(CALLS.group == "called", "B", "<i>A</i>")).drop(columns="group")
    visit = Visit(frame)
    assert "Which is the control?" in visit.text
    visit.set("answer", "<i>A</i>").open("did_it_work")
    assert "Acting worked: it brought about 100 extra cases" in visit.text
    assert "gained about" not in visit.set("action_cost", 2).text
    assert "gained about 4,000" in visit.set("case_value", 60).text
    assert "not the sizes that were planned" in visit.set("control_share", 50).text
    assert "did harm" in visit.set("control_share", None).set("aim", "lower").text
    assert "Acting worked" in visit.set("control", "B").text
    for page in (page for page in pages_for(visit.space) if page.applies):
        assert "<i>A" not in visit.open(page.key).html
    assert "Control group" in visit.open("glossary").text


def test_a_trial_stays_when_its_guessed_score_is_taken_away():
    visit = Visit(campaign(800).rename(columns={"score": "loyalty"}).drop(columns="age"))
    assert visit.space.view.predictions.models
    view = visit.click("No, it is an ordinary column").space.view
    assert (view.predictions.models, view.predictions.arms.names) == ((), ("control", "treated"))
