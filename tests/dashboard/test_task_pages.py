import pytest

from evaluation.dashboard.navigation import pages_for
from evaluation.dashboard.samples import OTHER_KINDS
from tests.dashboard.driver import Visit, tags_in
from tests.dashboard.test_pages import BROKEN, assert_fit_for_a_director, readable
from tests.task_files import TASK_FILES

COSTS = {"multiclass": {"mistake_cost": 20, "review_cost": 2}, "regression": {"over_cost": 1, "under_cost": 3}}


@pytest.mark.parametrize("name", TASK_FILES)
def test_every_page_in_both_views(name):
    task, frame = TASK_FILES[name]
    visit = Visit(frame)
    assert visit.space.view.task == task
    for analyst in (False, True):
        visit.set("analyst_view", analyst)
        if analyst:
            visit.space.set(**COSTS.get(task, {}))
        for page in (page for page in pages_for(visit.space) if page.applies):
            text = readable(visit.open(page.key))
            assert "h1" in tags_in(visit.html), page.title
            assert not BROKEN.search(text), (page.title, BROKEN.search(text))
            if not analyst and page.key not in ("start", "glossary"):
                assert_fit_for_a_director(visit, page)


@pytest.mark.parametrize("offer", OTHER_KINDS, ids=lambda offer: offer.button)
def test_each_sample_opens_on_its_summary(offer):
    visit = Visit().click(offer.button)
    assert "The model beats" in visit.text
    assert visit.space.view.words.rows == offer.sample.options["rows"]


def test_only_the_pages_that_apply_are_in_the_menu():
    space = Visit(TASK_FILES["tiny amounts"][1]).space
    titles = {page.title for page in pages_for(space) if page.applies}
    assert "How far off" in titles
    assert not titles & {"Hits and misses", "Mix-ups", "Top of the list", "Compare models", "Rare outcomes"}


def test_focusing_on_one_class_opens_the_yes_no_pages_and_comes_back():
    frame = TASK_FILES["classes"][1]
    visit = Visit(frame).open("mix_ups").set("focus", "returns")
    assert visit.space.view.card.name == "prob_returns"
    assert f"of the {(frame.actual == 'returns').sum()} real cases" in visit.open("hits_and_misses").text
    assert visit.open("start").click("Back to all classes").space.view.task == "multiclass"


def test_the_task_can_be_corrected():
    frame = TASK_FILES["amounts"][1][["actual", "predicted"]].floordiv(1500).clip(0, 3)
    visit = Visit(frame)
    for task in ("regression", "multiclass"):
        assert visit.set("task", task).space.view.task == task


def test_a_mix_up_can_be_priced_on_its_own():
    visit = Visit(TASK_FILES["tiny classes"][1]).open("costs").set("mistake_cost", 10)
    assert "costs 10 less than always saying “a”" in visit.text
    assert "mix-ups cost 70, against 20" in visit.set("mix_up_cost", 70).text


def test_many_classes_fold_to_ten_until_all_are_asked_for():
    visit = Visit(TASK_FILES["thirty classes"][1].head(400)[["actual", "predicted"]]).open("mix_ups")
    assert visit.html.count('<td class="ps-found"') == 10
    visit.app.main.toggle[0].set_value(True)
    assert visit.run().html.count('<td class="ps-found"') == len(visit.space.view.card.names)
