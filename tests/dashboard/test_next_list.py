import io

import numpy as np
import pandas as pd

from evaluation import evaluate
from evaluation.dashboard.navigation import pages_for
from tests.dashboard.driver import Visit
from tests.dated_files import months
from tests.files import csv
from tests.tasks.test_next_list import COSTS, NEW, OLD


def menu(visit):
    return [page.key for page in pages_for(visit.space) if page.applies]


def listed(visit, label="The list as CSV"):
    return pd.read_csv(io.BytesIO(visit.download(label)))


def test_saved_settings_and_new_scores_give_every_page_that_applies():
    visit, approved = Visit(), evaluate(OLD, **COSTS)
    visit.app.get_by_key("settings-0").upload("settings.json", approved.settings())
    visit.run().upload(csv(NEW))
    assert menu(visit) == ["start", "next_list", "your_data", "present", "presenter", "glossary"]
    for page in menu(visit):
        assert visit.open(page).text
        assert not visit.app.error
    visit.open("next_list").set("hold_back", 20).set("seed", 3)
    wanted = approved.next_list(NEW, hold_back=0.2, seed=3)
    assert wanted.summary[0] in visit.text
    assert listed(visit).customer_id.tolist() == wanted.action_list().customer_id.tolist()
    assert listed(visit, "Record of both groups").group.tolist() == wanted.trial_record().group.tolist()


def test_added_scores_follow_the_cut_off_and_have_their_own_slides():
    visit = Visit(OLD, **COSTS)
    assert "next_list" not in menu(visit)
    visit.open("present").set("keep-hits", False).app.get_by_key("new-scores-0").upload("new.csv", csv(NEW))
    visit.run().open("worth").ask("score", 0.5)
    assert len(listed(visit.open("next_list"))) == (NEW.score >= 0.5).sum()
    visit.click("Present and share").open("present").set("keep-next-scores", False)
    assert visit.space.answers["drop"] == ["hits", "next-scores"]
    assert f"Act on {(NEW.score >= 0.5).sum()} of the 1,500 rows" in visit.open("presenter").text
    assert "next_list" not in menu(visit.upload(csv(OLD.head(900)), "other.csv"))


def test_new_scores_on_start_are_not_judged_by_one_of_their_features():
    feature = {"default": np.arange(1500) % 7 == 0}
    visit = Visit(OLD.assign(**feature)).upload(csv(NEW.assign(**feature)), "new.csv")
    assert visit.space.loaded.roles.actual == "churned"
    assert "of the 1,500 rows" in visit.click("These are new scores").open("next_list").text


def test_waiting_rows_have_a_list_and_fraud_has_no_control_to_hold_back():
    visit = Visit(months((1, 1, 1, 1), open_months=1).rename(columns={"churned": "is_fraud"}), every="month")
    assert "waiting from April 2026" in visit.open("next_list").text
    assert not visit.app.number_input
