import json
import re

import numpy as np
import pytest

from evaluation import InputError, evaluate
from tests.dashboard.driver import tags_in, text_of
from tests.files import FILES, predictions
from tests.render.exported import large_enough, shared_story
from tests.task_files import TASK_FILES

COSTS = {"action_cost": 5, "case_value": 60, "changed_share": 0.5}


def page_and_data(report):
    html = report.at(slides="all").export(".html").decode()
    body = html[html.index("<main") : html.index("</main>")]
    return body, json.loads(re.search(r'id="ps-data" type="application/json">(.*?)</script>', html, re.DOTALL)[1])


@pytest.mark.parametrize("name", ["good", "rare", "labels only", "weighted", "rich"])
def test_the_web_page_shows_the_numbers_of_the_json(name):
    report = evaluate(FILES[name], **COSTS)
    body, data = page_and_data(report)
    text, cells, value = text_of(body), report.confusion, report.value
    assert report.summary[0] in text
    assert f"Real cases found {cells['tp']:,.0f}" in text
    assert f"Gain in this file {value['at_cut_off']:,.0f}".replace("-", "−") in text
    inputs = COSTS | {"fixed_cost": 0}
    own, _, everybody = (
        sum(np.prod([inputs[key] for key in term["inputs"]]) * term["amounts"][data["index"]] for term in terms)
        for terms in data["costs"]["totals"]
    )
    assert (own, everybody) == pytest.approx((value["at_cut_off"], value["everybody"]))
    assert len(report.at(slides="all").export(".html")) < 1_000_000


@pytest.mark.parametrize("name", large_enough(TASK_FILES))
def test_every_task_has_a_web_page_that_says_what_it_rests_on(name):
    report = evaluate(TASK_FILES[name][1])
    text = text_of(page_and_data(report)[0])
    assert report.summary[0] in text
    for label in ("File", "Rows left out", "Assumptions", "with Plainscore"):
        assert label in text


def test_the_web_page_holds_no_id_and_no_single_row():
    frame = predictions(120).assign(id=lambda f: [f"SECRET{row}" for row in f.index])
    outcomes = frame[["id", "actual"]].assign(actual=lambda f: f.actual.astype(str).mask(f.index == 7, "SECRET"))
    report = evaluate(frame.drop(columns="actual"), truth=outcomes, slides="all")
    assert "SECRET" in " ".join(finding.message for finding in report.findings)
    assert b"SECRET" not in report.export(".html")
    data = page_and_data(report)[1]
    assert np.diff(data["control"]["values"]).min() >= 5


def test_markup_in_names_stays_text_in_the_web_page():
    attack = "</script><img src=x onerror=alert(1)>"
    report = evaluate(FILES["good"].rename(columns={"score": attack}), score=attack, rows=attack, title=attack)
    html = report.at(slides="all").export(".html").decode()
    assert "img" not in tags_in(html)
    assert html.count("</script>") == 2
    assert attack in text_of(page_and_data(report)[0])


def test_a_weak_model_opens_with_not_yet_and_slides_can_be_dropped():
    slides = shared_story(FILES["useless"], drop=["rarity"]).slides
    assert slides[0].headline.startswith("Don't use this model yet")
    assert [slide.key for slide in slides if not slide.appendix] == [
        *("recommendation", "chance", "hits", "workloads", "value", "limits", "decision")
    ]
    with pytest.raises(InputError, match="rarity"):
        evaluate(FILES["good"], drop=["nonsense"])
