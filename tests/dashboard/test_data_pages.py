import re

import numpy as np
import pandas as pd

from evaluation.features.resampling.rebalancing import NAMES
from evaluation.stats.resampling.methods import METHODS
from tests.dashboard.driver import Visit, tags_in
from tests.dashboard.test_pages import BROKEN, JARGON, readable
from tests.features.helpers import customers
from tests.files import FILES, csv


def assert_reads_well(visit):
    assert not BROKEN.search(readable(visit))
    assert visit.space.analyst_view or not JARGON.search(visit.text)


def test_every_kind_of_column_can_be_explored_and_tidied():
    frame = customers(200).assign(empty=None, same=7, visits=lambda f: np.where(f.index % 4, f.index % 9, -1))
    visit = Visit(frame).open("your_data")
    assert visit.space.view is None
    assert "The file has 200 rows and 9 columns" in visit.text
    visit.set("data-blanks", "max")
    assert "invents extremes" in visit.text
    visit.set("data-split", True).set("data-bell", True).set("analyst_view", True)
    for name in frame:
        assert_reads_well(visit.set("data-column", name))
    visit.set("data-as-blank", True).set("data-blanks", "drop")
    assert f"leave out 50 rows, and move the average from {frame.visits.mean():.4g}" in visit.text


def test_the_lab_runs_every_method_and_leaves_the_other_pages_alone():
    visit = Visit(customers(300).assign(score=lambda f: f.age / 100))
    summary = visit.open("summary").text
    visit.open("rare_outcomes")
    for method in METHODS:
        assert_reads_well(visit.set("data-method", method))
        assert f"{NAMES[method]} Resampled training rows" in visit.text
        assert "Test rows, untouched 75" in visit.text
    assert "inflates the scores" in visit.text
    assert "Average precision" in visit.set("data-picture", "Two columns").set("analyst_view", True).text
    assert visit.set("analyst_view", False).open("summary").text == summary


def test_choices_do_not_outlive_their_file():
    visit = Visit(customers(40)).open("rare_outcomes").set("data-features", ["age"]).set("data-method", "smote")
    assert "too few rows to tell" in visit.text
    visit.upload(csv(customers(40).rename(columns={"age": "years"}))).open("rare_outcomes")
    assert visit.app.get_by_key("data-features").value == ["years", "spend", "region", "joined"]
    assert visit.app.get_by_key("data-method").value == "nearmiss-1"


def test_a_file_of_scores_is_offered_the_lab_on_the_sample_and_stays_loaded():
    visit = Visit(FILES["rare"]).open("rare_outcomes")
    assert "discard almost everything" in visit.text
    loaded = visit.space.loaded
    assert "Test rows, untouched 2,500" in visit.set("data-on-sample", True).text
    assert visit.space.loaded is loaded


def test_a_file_with_no_clear_outcome_is_asked_for_one():
    visit = Visit(pd.DataFrame({"colour": ["red", "green", "green", "blue", "blue"] * 4, "size": range(20)}))
    assert "say which column holds the outcome" in visit.open("rare_outcomes").text
    assert "outnumbered 4 to 1" in visit.set("data-actual", "colour").set("data-positive", "red").text


def test_users_text_stays_text():
    tag = "<img src=x>"
    frame = customers(120).rename(columns={"spend": f"{tag} spend", "region": f"![x](y) {tag}"}).replace("north", tag)
    visit = Visit(frame.replace({"yes": "<u>y", "no": "<s>n"}))
    for page, key in (("your_data", "data-column"), ("rare_outcomes", "data-recheck-nearmiss-1")):
        visit.open(page).set(key, f"![x](y) {tag}")
        assert tag in visit.text
        assert not tags_in(visit.html) & {"img", "u", "s"}
        specs = [chart.proto.spec.replace("\\u003c", "<") for chart in visit.app.get("plotly_chart")]
        assert specs
        assert not re.search("<(img|u|s)", "".join(specs))


def test_a_large_file_waits_to_be_asked_and_is_spared_the_slow_methods(monkeypatch):
    monkeypatch.setattr("evaluation.dashboard.rare_outcomes._QUICK_CELLS", 10)
    monkeypatch.setattr("evaluation.stats.resampling.neighbours.MAX_PAIRS", 10)
    visit = Visit(customers(300)).open("rare_outcomes")
    assert "NearMiss 1 cannot be used here" in visit.text
    assert "We trained" not in visit.text
    assert "We trained one quick model in 4 ways" in visit.click("Run the trial").text
    assert "SMOTE was left out" in visit.text
