"""Nothing that a visitor set changes without their doing or a notice, and what should not carry over does not."""

import json

import pytest

from evaluation.dashboard.attempt import Request
from evaluation.dashboard.samples import Source
from evaluation.dashboard.visitors import Visitors
from evaluation.dashboard.workspace import Workspace
from tests.dashboard.driver import Visit
from tests.files import FILES, csv, predictions
from tests.task_files import TASK_FILES

GOOD, RICH = FILES["good"], FILES["rich"].head(400)
COSTS = {"action_cost": 5, "case_value": 60, "changed_share": 1}
POINTS = GOOD.assign(points=(75 + GOOD.score * 917).round(3))
GUESSED = predictions(200, seed=3).rename(columns={"score": "credit_score"})


def load(space, frame, name="predictions.csv"):
    space.load_new(Request(Source(name, csv(frame))))
    return space


def told(visit):
    return " ".join(toast.value for toast in visit.app.toast).replace("\\", "")


@pytest.mark.parametrize(("kind", "value"), [("count", 37), ("score", 0.7), ("find", 90)])
def test_costs_and_limits_leave_a_chosen_cut_off_where_it_is(kind, value):
    visit = Visit(GOOD).open("worth").ask(kind, value)
    listed = visit.space.view.cells.listed
    for key, answer in (("action_cost", 5), ("case_value", 60), ("changed_share", 100), ("fixed_cost", 9)):
        assert visit.set(key, answer).space.view.cells.listed == listed
    assert visit.space.view.suggested.cells.listed != listed


def test_todays_cut_off_waits_for_its_own_model():
    visit = Visit(RICH).open("worth").set("today_threshold", 0.5).set("model", "score_rival")
    assert visit.space.view.rule is None
    assert "Today's cut-off of 0.5 was for “score”" in told(visit)
    visit.space.set(today_threshold=0.8)
    assert visit.set("model", "score").space.view.rule.cells.listed == (RICH.score >= 0.5).sum()
    assert visit.set("model", "score_rival").space.view.rule.cells.listed == (RICH.score_rival >= 0.8).sum()


def test_a_typed_score_is_not_kept_for_another_score_column():
    visit = Visit(POINTS)
    visit.space.set(threshold=0.5, today_threshold=0.5)
    view = visit.set("score", ["points"]).space.view
    assert (view.cells.listed, view.rule) == ((GOOD.score >= 0.5).sum(), None)
    assert "A cut-off of 0.5 means something else" in told(visit)


@pytest.mark.parametrize(("factor", "is_kept"), [(0.9, True), (100, False)])
def test_a_corrected_file_keeps_a_typed_score_only_on_the_same_scale(factor, is_kept):
    space = load(Workspace(), GOOD)
    space.ask("score", 0.5)
    load(space, GOOD.assign(score=GOOD.score * factor))
    assert space.view.cells.listed == (GOOD.score * (factor if is_kept else 1) >= 0.5).sum()
    assert "Your settings for the earlier predictions.csv apply" in space.news[0]
    assert len(space.news) == (1 if is_kept else 2)


def test_only_the_answer_that_no_longer_fits_is_reset_and_it_is_named():
    space = load(Workspace(), RICH)
    space.set(action_cost=5, case_value="spend", changed_share=1)
    load(space, RICH.drop(columns="spend"))
    assert space.answers == {"action_cost": 5, "changed_share": 1}
    assert "the worth of one case" in space.news[-1]


def test_a_second_pasted_table_starts_afresh():
    visit = Visit()
    for frame in (GOOD, FILES["useless"]):
        visit.app.text_area[0].set_value(frame.to_csv(sep="\t", index=False))
        assert visit.click("Read it").space.answers == {}
        visit.space.set(rows="donors", **COSTS)


@pytest.mark.parametrize("has_settings", [True, False])
def test_the_outcomes_can_be_uploaded_again_without_losing_an_edit(has_settings):
    frame = GOOD.assign(id=GOOD.index + 1000)
    visit, outcomes = Visit(frame[["id", "score"]]), csv(frame[["id", "actual"]])
    visit.app.get_by_key("asked-truth-0").upload("outcomes.csv", outcomes)
    visit.run().set("positive-True", "0").space.set(**COSTS)
    if has_settings:
        visit.space.use_settings(visit.space.settings_file())
    visit.space.set(action_cost=7)
    visit.run().app.get_by_key("truth-0").upload("outcomes.csv", outcomes)
    assert visit.run().space.view.predictions.positive == "0"
    assert visit.space.answers["action_cost"] == 7


def test_settings_that_are_loaded_again_replace_an_edit():
    space = load(Workspace(), GOOD)
    space.use_settings(settings := json.dumps({"plainscore_settings": 1, **COSTS}).encode())
    space.set(action_cost=7)
    assert load(space, GOOD).answers["action_cost"] == 7
    assert load(space, GOOD, "next.csv").answers["action_cost"] == 5
    space.set(action_cost=7)
    space.use_settings(settings)
    assert space.answers["action_cost"] == 5


def test_chosen_roles_outlast_another_encoding_and_a_corrected_file_or_are_said_to_be_lost():
    visit = Visit(POINTS).set("score", ["points"])
    assert visit.set("encoding", "cp1252").space.view.card.name == "points"
    assert visit.upload(csv(POINTS.head(500))).space.view.card.name == "points"
    assert visit.upload(csv(GOOD)).space.view.card.name == "score"
    assert "no longer fit" in told(visit)


@pytest.mark.parametrize("name", ["wrong.csv", "predictions.csv"])
def test_there_is_a_way_back_from_one_wrong_file_after_another(name):
    visit = Visit(RICH)
    visit.space.set(today="called_today", threshold=0.4, **COSTS)
    before = visit.open("summary").text
    visit.upload(csv(GUESSED), name).upload(csv(GUESSED), "worse.csv")
    assert visit.click("Go back to predictions.csv").open("summary").text == before
    assert visit.open("start").click("Go back to worse.csv").space.view.card.name == "credit_score"


def test_the_query_on_the_screen_stays_when_k_moves():
    visit = Visit(TASK_FILES["rankings"][1]).open("top_of_the_list")
    for pick in (None, 3):
        if pick:
            visit.app.main.selectbox[0].select_index(pick)
        box = visit.run().app.main.selectbox[0]
        assert {visit.ask("stop", k).app.main.selectbox[0].value for k in (1, 3, 7)} == {box.value}


def test_a_choice_on_one_page_is_still_there_after_another_page():
    visit = Visit(TASK_FILES["classes"][1]).open("mix_ups").set("matrix-as", "shares")
    before = visit.text
    assert visit.open("glossary").open("mix_ups").text == before


def test_choices_on_the_data_pages_outlast_a_role_and_are_each_tabs_own():
    visit = Visit(RICH).set("analyst_view", True).open("rare_outcomes").set("data-seed", 7)
    other_tab = visit.space.copy()
    visit.open("start").set("score", ["score_rival"]).open("rare_outcomes")
    assert visit.app.get_by_key("data-seed").value == 7
    visit.set("data-seed", 8).app.session_state["workspace"] = other_tab
    assert visit.run().app.get_by_key("data-seed").value == 7


def test_a_refused_file_can_be_forgotten():
    visit = Visit().upload(b"actual,score\n", "bad.csv")
    assert visit.click("Forget it now").space.editing is None


def test_work_is_kept_when_an_empty_tab_is_the_last_to_close():
    visitors, working, empty = Visitors(60), load(Workspace(), GOOD), Workspace()
    visitors.connected("mine")
    for space in (working, empty):
        visitors.remember("mine", space)
    visitors.disconnected("mine")
    assert visitors._by_secret["mine"].expiry.interval == 60


def test_reversing_the_scores_keeps_the_length_of_the_list():
    space = load(Workspace(), FILES["reversed"])
    space.ask("count", 37)
    space.ask("reverse")
    assert (space.view.card.lower_is_likelier, space.view.cells.listed) == (True, 37)


def test_a_list_that_ties_shorten_under_another_model_is_said_to_be_shorter():
    frame = RICH.assign(score_rival=RICH.score_rival.round(1))
    kept = max(size for size in frame.score_rival.value_counts().sort_index()[::-1].cumsum() if size <= 150)
    visit = Visit(frame).open("hits_and_misses").ask("count", 150)
    visit.app.get_by_key("model").select("score_rival")
    assert f"the list is now {kept} long, not 150" in told(visit.run())
