"""About six slides for every task, and the rest on request."""

import json
import re

import pytest

from evaluation import InputError, evaluate
from evaluation.tasks import presentation_of
from evaluation.tasks.base.story import Story
from tests.dashboard.driver import Visit, text_of
from tests.files import FILES
from tests.forecast_files import seasonal
from tests.people_files import applicants
from tests.render.exported import files_in, number, slides, workbook
from tests.task_files import TASK_FILES

GOOD = FILES["good"]
COSTS = {"action_cost": 8, "case_value": 120, "changed_share": 0.5}
SIX = ["recommendation", "chance", "hits", "value", "limits", "decision"]
PRICED = {
    "yes or no": (GOOD, COSTS),
    "classes": (TASK_FILES["classes"][1], {"mistake_cost": 10, "review_cost": 2}),
    "amounts": (TASK_FILES["amounts"][1], {"over_cost": 1, "under_cost": 2}),
}


def story(frame, **options):
    report = evaluate(frame, **options)
    return Story(report._view, presentation_of(report._view, report._options))


def keys(frame, **options):
    return [each.key for each in story(frame, **options).sections]


@pytest.mark.parametrize("name", PRICED)
def test_the_story_is_short_and_closes_on_the_decisions_own_money(name):
    frame, costs = PRICED[name]
    told, decision = story(frame, **costs).slides, evaluate(frame, **costs).to_dict()["decision"]
    assert 5 <= len(told) <= 6
    assert (told[0].key, told[-1].key, decision["advice"]) == ("recommendation", "decision", "use")
    (gain, _), (span, _), *_ = told[-1].stakes.figures
    shown = [number(each) for each in re.findall(r"[\d,.]+", f"{gain} {span}")]
    assert shown == pytest.approx([decision["gain"], *decision["interval"]], rel=0.05)
    assert told[-1].stakes.assumed.count("This assumes") == 1


@pytest.mark.parametrize("name", ["useless", "perfect"])
def test_a_model_that_is_not_advised_has_no_gain_in_large_figures(name):
    closing = story(FILES[name], **COSTS).slides[-1]
    assert closing.stakes is None
    # What a model that may have seen the answers would gain is no reason to decide by.
    assert any("gain" in point or "does best" in point for point in closing.points) == (name == "useless")


@pytest.mark.parametrize("costs", [COSTS, {}], ids=["costs", "none"])
def test_no_count_of_mistakes_is_on_three_slides(costs):
    told = story(GOOD, top=207, **costs)
    for count in (told.view.tally.false_alarms, told.view.tally.missed):
        texts = (
            [each.headline, *each.points, *(each.picture.spelled if hasattr(each.picture, "spelled") else ())]
            for each in told.slides
        )
        assert sum(bool(re.search(rf"(?<![\d.]){count:.0f}\b(?!%)", str(text))) for text in texts) == 2


def test_more_slides_come_on_request_and_in_their_own_place():
    assert keys(GOOD) == SIX
    assert keys(GOOD, slides=["roc,rarity"], drop="hits") == ["recommendation", "rarity", "chance", *SIX[3:], "roc"]
    every, with_appendix = keys(GOOD, slides="all"), keys(GOOD, slides="appendix")
    assert set(every) - set(with_appendix) == {"rarity", "workloads"}
    assert with_appendix[6:8] == ["roc", "precision-recall"]
    with pytest.raises(InputError, match="No slide is named “rock”") as refused:
        evaluate(GOOD, slides="rock")
    assert refused.value.setting == "slides"


def test_the_gaps_slide_joins_only_where_there_is_a_gap():
    assert "gaps" in keys(applicants(), threshold=0.3)
    alike = applicants(shift=0, seed=1)
    assert "gaps" not in keys(alike, threshold=0.3)
    assert "gaps" in keys(alike, threshold=0.3, slides="gaps")


def test_the_series_slide_joins_only_where_one_is_forecast_worse():
    frame = seasonal(3)
    assert keys(frame) == ["recommendation", "forecast", "tolerance", "limits", "decision"]
    frame.loc[frame["product"] == "Wine 2", "forecast"] += 30
    assert "series" in keys(frame)


def test_a_fall_since_the_approval_comes_straight_after_the_answer(tmp_path):
    (tmp_path / "approved.json").write_bytes(evaluate(GOOD).settings())
    assert keys(FILES["useless"], settings=tmp_path / "approved.json")[:2] == ["recommendation", "what-changed"]


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("yes or no", "rarity chance hits workloads value roc precision-recall calibration matrix ranking"),
        ("classes", "confidence classes mix-ups cost matrix per-class roc pairs"),
        ("amounts", "tolerance tenths cost pairs"),
        ("rankings", "depth places ndcg pairs"),
    ],
)
def test_every_released_key_can_be_added_and_dropped(name, own):
    frame = GOOD if name == "yes or no" else TASK_FILES[name][1]
    released = f"{own} recommendation limits decision measures models profile method".split()
    assert keys(frame, slides=released) == [key for key in keys(frame, slides="all") if key in released]
    assert not set(keys(frame, slides="all", drop=released)) & set(released)


def test_settings_of_the_last_release_keep_their_chosen_slides_and_edited_headlines(tmp_path):
    def opened(**entries):
        (tmp_path / "old.json").write_text(json.dumps({"plainscore_settings": 1, **entries}))
        return {each.key: each.headline for each in story(GOOD, settings=tmp_path / "old.json").slides}

    edited = opened(headlines={"workloads": {"text": "Pick a team size"}})
    assert (edited["workloads"], len(edited)) == ("Pick a team size", 7)
    assert list(opened(drop=["rarity"])) == keys(GOOD, slides="all", drop="rarity")


def test_the_deck_and_page_are_short_and_the_workbook_and_charts_are_whole():
    report = evaluate(GOOD, **COSTS)
    assert len(slides(report.export(".pptx"))) == 1 + len(SIX) + 1  # with the cover, and what it rests on
    page = text_of(report.export(".html").decode().partition("<main")[2].partition("</main")[0])
    assert "The range, allowing for luck" in page
    assert "Appendix" not in page
    assert "Three workloads" in [row[0] for row in workbook(report.export(".xlsx"))["Summary"].values]
    only_roc = report.at(drop=sorted(set(report._view.slide_keys()) - {"roc"}))
    assert "01-roc.png" in files_in(only_roc.export(".zip"))


def test_the_text_gives_every_sentence_and_measure_on_request():
    report = evaluate(applicants(), threshold=0.3)
    short, whole = str(report), str(report.at(slides="all"))
    assert all(sentence in whole for sentence in report.summary)
    assert ["AUC" in short, "Log loss" in short, "Log loss" in whole] == [True, False, True]
    assert "Gaps between groups of people" not in short
    assert "more than luck explains" in " ".join(short.split())


def test_ticking_slides_stores_only_how_they_depart_from_the_short_story():
    visit = Visit(GOOD).open("present")

    def stored():
        return [visit.space.answers.get(name) for name in ("slides", "drop")]

    visit.set("keep-workloads", True).set("keep-hits", False).set("keep-appendix", True).set("keep-roc", False)
    assert stored() == [["appendix", "workloads"], ["hits", "roc"]]
    assert "matrix" in [each.key for each in visit.space.story.sections]
    visit.set("keep-appendix", True).set("keep-appendix", False).set("keep-hits", True).set("keep-workloads", False)
    assert stored() == [None, None]
