"""Edited headlines: placeholders follow the slider, and nothing else is rewritten."""

import json
from contextlib import suppress

import pytest

from evaluation import evaluate
from evaluation.dashboard.ui import plain
from evaluation.document.headlines import Edit, Placeholders
from evaluation.errors import InputError
from evaluation.options.headlines import edit_from
from evaluation.tasks.base.story import Story
from tests.dashboard.driver import Visit
from tests.files import FILES, view_of
from tests.render.exported import shared_story
from tests.task_files import TASK_FILES

GOOD = FILES["good"]
COSTS = {"action_cost": 5, "case_value": 60, "changed_share": 0.5, "currency": "€"}


def headline(story, key):
    return next(slide.headline for slide in story.slides if slide.key == key)


def on_screen(visit, key):
    return headline(Story.to_share(visit.space.view, visit.space.presentation), key)


def found_in_top(length):
    return GOOD.nlargest(length, "score").actual.sum()


def test_a_date_stays_while_the_placeholder_beside_it_follows_the_slider():
    visit = Visit(GOOD).open("worth").ask("count", 14).open("present")
    box = visit.app.get_by_key("headline-decision").value
    assert box == "Act on the top {listed} rows, and confirm it with a trial."
    visit.set("headline-decision", "Call {listed} to find {Found}, starting 14 March {{sic}}")
    assert "14 will not follow the slider" in visit.text
    saved = json.loads(visit.download("Save the settings"))
    assert saved["plainscore_settings"] == 2
    assert saved["headlines"]["decision"]["text"] == f"Call 14 to find {found_in_top(14)}, starting 14 March {{sic}}"

    later = f"Call 35 to find {found_in_top(35)}, starting 14 March {{sic}}"
    visit.open("worth").ask("count", 35).open("present")
    assert plain(f"Reads: {later}") in [caption.value for caption in visit.app.caption]
    assert later in visit.open("presenter").text
    assert headline(shared_story(GOOD, top=35, headlines=saved["headlines"]), "decision") == later


def test_an_edit_outlasts_a_noun_turning_plural_and_agrees_with_it():
    wrong = (1 - GOOD.sort_values("score", ascending=False).actual).cumsum().tolist()
    one = wrong.index(1) + 1
    visit = Visit(GOOD).open("worth").ask("count", one).open("present")
    assert visit.app.get_by_key("headline-hits").value.endswith("{false alarms} false alarm.")
    visit.set("headline-hits", "Just {false alarms} false alarm in {listed} row checks")
    visit.space.ask("count", 100)
    assert on_screen(visit, "hits") == f"Just {wrong[99]} false alarms in 100 row checks"


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("We find {fonud}", "“{fonud}” is not a placeholder. Use one of {listed}, {found}"),
        ("We find {found", "“{” has no partner"),
        ("We find {figure 9}", "“{figure 9}” is not a placeholder"),
        ("We gain {gain}", "has no value here"),
        ("Long " * 70 + "end", "has 353 characters, and a slide has room for 300"),
    ],
)
def test_a_refused_headline_stays_in_its_box_and_holds_up_the_downloads(typed, told):
    visit = Visit(GOOD.head(60)).open("present").set("headline-hits", "Before").set("headline-hits", typed)
    visit.open("glossary").open("present")
    assert (visit.app.get_by_key("headline-hits").value, on_screen(visit, "hits")) == (typed, "Before")
    assert told in visit.text
    assert "Correct the headline of “Found, missed" in visit.download("Save the settings")
    assert "headlines" not in json.loads(visit.set("headline-hits", "").download("Save the settings"))


def test_outside_the_dashboard_a_long_headline_is_whole_and_an_unknown_placeholder_is_refused():
    long = "word " * 49 + "end"
    for field in ("text", "template"):
        assert headline(shared_story(GOOD, headlines={"hits": {field: long}}), "hits") == long
    with pytest.raises(InputError, match="is not a placeholder"):
        evaluate(GOOD, headlines={"hits": {"template": "{fonud}"}})


def test_an_edit_is_set_aside_when_the_finding_turns():
    visit = Visit(GOOD)
    visit.space.set(**COSTS)
    visit.open("present").set("headline-value", "We are up by {gain}").set("headline-roc", "Far above chance")
    edits = visit.space.answers["headlines"]
    visit.space.set(action_cost=50, top=100)
    assert "a loss of" in on_screen(visit, "value")
    assert "is set aside" in visit.run().text
    assert "We are up by {gain}" in visit.text
    # This headline has the same words whatever the AUC.
    assert headline(shared_story(FILES["useless"], headlines=edits), "roc").startswith("AUC is")
    assert headline(shared_story(GOOD.head(400), headlines=edits), "roc") == "Far above chance"


@pytest.mark.parametrize(
    ("text", "original", "current", "shown"),
    [
        ("In Q3, we find 200!", "It finds 200 of 500.", "It finds 1,310 of 2,000.", "In Q3, we find 1,310!"),
        ("Go", "Use the model: gain 5.", "Don't use this model yet.", None),
        ("Top 9 finds 9", "Call 9 to find 9.", "Call 20 to find 12.", "Top 20 finds 12"),
        ("We find 9", "Call 9 to find 9.", "Call 20 to find 12.", None),
        ("We find 9", "Call 9 to find 9.", "Call 12 to find 12.", "We find 12"),
        ("Call 14, starting 14 March", "Call the top 14 rows.", "Call the top 35 rows.", "Call 35, starting 14 March"),
        ("The top 14 in 14 days", "Call the top 14 rows.", "Call the top 35 rows.", "The top 35 in 14 days"),
        (
            "{1} false alarm? 1 false alarm",
            "It raises 1 false alarm.",
            "It raises 4 false alarms.",
            "{1} false alarm? 4 false alarms",
        ),
        ("Call the top one", "Call the top row.", "Call the top 35 rows.", None),
        ("We are 5 up", "It averaged 5.", "It averaged −5.", None),
        ("Model 1 wins", "“model 1” beats “model 2”.", "“model 2” beats “model 1”.", None),
        ("As typed, 9 {found} {{x}} }", "", "Anything, 9.", "As typed, 9 {found} {{x}} }"),
    ],
)
def test_a_headline_saved_without_placeholders_gives_what_it_meant(text, original, current, shown):
    edit = edit_from({"text": text, "original": original}, Placeholders())
    assert edit.filled(current, view_of(GOOD), Placeholders()) == shown


def test_a_released_settings_file_opens_with_its_headlines(tmp_path):
    entries = {
        "decision": {
            "text": "Call the top 14, starting 14 March",
            "original": "Act on the top 14 rows, and confirm it with a trial.",
        },
        "hits": {"text": "Plan {B} for {found}"},
    }
    (tmp_path / "old.json").write_text(json.dumps({"plainscore_settings": 1, "top": 35, "headlines": entries}))
    story = shared_story(GOOD, settings=tmp_path / "old.json")
    shown = [
        (headline(story, section.key), story.template(section)) for section in story.sections if section.key in entries
    ]
    assert shown == [
        ("Plan {B} for {found}", "Plan {{B}} for {{found}}"),
        ("Call the top 35, starting 14 March", "Call the top {listed}, starting 14 March"),
    ]


@pytest.mark.parametrize(
    ("frame", "options"),
    [
        (GOOD, {}),
        (GOOD, COSTS | {"volume": 5000, "period": "week"}),
        (FILES["perfect"], COSTS),
        (TASK_FILES["classes"][1], {}),
        (TASK_FILES["amounts"][1], {"over_cost": 1, "under_cost": 2, "unit": "kg"}),
        (TASK_FILES["rankings"][1], {}),
    ],
)
def test_each_name_in_a_box_is_the_figure_that_the_standard_headline_quotes_at_every_stop(frame, options):
    story = shared_story(frame, **options)
    view, placeholders = story.view, story.presentation.placeholders
    for section in story.sections:
        edit = Edit(story.template(section), section.headline(view))
        assert section.appendix or "{figure" not in edit.template
        assert edit.filled(edit.original, view, placeholders) == edit.original
        for stop in map(view.at, view.stops[::9]):
            assert edit.filled(section.headline(stop), stop, placeholders) in (None, section.headline(stop))


@pytest.mark.parametrize("frame", [*FILES.values(), *(frame for _, frame in TASK_FILES.values())])
def test_every_placeholder_has_a_figure_or_none_for_any_file(frame):
    view = view_of(frame)
    with suppress(InputError):  # a file that is too small for a report is still presented
        view = view.for_sharing()
    for stop in (view.at(view.stops[0]), view.at(view.stops[-1])):
        for placeholder in view.PLACEHOLDERS.named.values():
            value = placeholder.value(stop)
            assert value is None or any(map(str.isdigit, value))


@pytest.mark.parametrize("scale", [{"volume": 2000, "period": "week"}, {"volume": 500}, {"base_rate": 0.02}, {}])
@pytest.mark.parametrize(
    ("money", "original"),
    [
        (
            {"action_cost": 1, "case_value": 60, "changed_share": 1},
            "In this file, the list costs 12 and brings in 46: a gain of 34.",
        ),
        ({"payoff": "tp=59,fp=-1"}, "In this file, the list makes a gain of 34 over acting on nobody."),
    ],
)
def test_an_edit_of_the_value_slide_from_release_0_2_holds_for_scaled_amounts(scale, money, original):
    story = shared_story(GOOD, **money, **scale, headlines={"value": {"text": "We clear 34", "original": original}})
    assert headline(story, "value") == f"We clear {story.view.worth.curve.gain(story.view.position):,.0f}"


@pytest.mark.parametrize(
    ("frame", "options", "original"),
    [
        (GOOD, {}, "The model beats chance: act on the top 1 of 2 rows, and you reach 3 of the 4 real cases."),
        (
            GOOD.assign(score=-GOOD.score),
            {"lower_is_likelier": False},
            "Don't use this model yet: it is worse than chance.",
        ),
        (
            GOOD,
            {"action_cost": 1, "case_value": 60, "changed_share": 1, "budget": 0.5},
            "No list fits within your limits.",
        ),
    ],
)
def test_an_edit_of_the_opening_from_release_0_2_holds_for_the_same_advice(frame, options, original):
    edit = {"recommendation": {"text": "Our own words", "original": original}}
    assert headline(shared_story(frame, **options, headlines=edit), "recommendation") == "Our own words"
