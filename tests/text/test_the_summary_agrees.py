"""Nothing beside the advice may suggest the opposite, and nothing that is right may look like a slip."""

import re
from dataclasses import replace

import numpy as np
import pytest

from evaluation.document.headlines import Edit
from evaluation.render.plain import as_text
from evaluation.tasks import presentation_of
from evaluation.tasks.base.one_page import one_page
from evaluation.tasks.base.story import Story
from evaluation.tasks.binary.charts import fact_box
from tests.dated_files import months
from tests.files import FILES, costs, predictions, view_of
from tests.text.test_plain_reading import summary_of

CHURN = {"words": "churn", "currency": "€"}
DECLINING = months((1, 1, 1, 1, 0.1, 0), 1500).rename(columns={"churned": "actual"})
USELESS = predictions(5000, 0.2, 0)
RARE = predictions(30_000, 0.002, 2.5)


def story_of(view):
    return Story.to_share(view, presentation_of(view, {}))


def everywhere(view):
    story = story_of(view)
    page = one_page(story)
    passages = filter(None, [page.answer, page.money, page.decision])
    return {
        "summary": summary_of(view),
        "slide": " ".join([story.slides[0].headline, *story.slides[0].points]),
        "pdf": " ".join(line for each in passages for line in (each.headline, *each.points)),
        "text": " ".join(as_text(view).split()),
    }


def column(box, place):
    return [row[place].value for row in box.rows]


def counted(rows, picked, cost, value):
    found = int(rows.actual[picked].sum())
    listed = int(picked.sum())
    return [listed, found, int(rows.actual.sum()) - found, listed - found, found * value - listed * cost]


def test_after_a_decline_the_fact_box_counts_only_the_latest_periods():
    view, latest = view_of(DECLINING, **CHURN, **costs(5, 60, 0.5)), DECLINING.tail(3000)
    for box in (fact_box.table(view), story_of(view).slides[0].picture, one_page(story_of(view)).facts):
        assert list(box.header) == ["Since May 2026 only", "The model's list", "Nobody"]
        assert column(box, 1) == pytest.approx(counted(latest, latest.score >= view.threshold, 5, 30))
        assert box.stress == 2
    whole = view.words.amount(view.worth.curve.gain(view.position))
    for where, text in everywhere(view).items():
        assert "contacting no customers now does better" in text
        assert not re.search(f"{whole}|Best gain|acting on nobody|times as many|paying|better than chance", text), where


def test_todays_rule_in_the_latest_periods_stays_out_of_a_report():
    frame = DECLINING.assign(rule=np.random.default_rng(1).normal(DECLINING.actual * 1.2) > 0.9)
    view, latest = view_of(frame, today="rule", **costs(5, 60, 0.5)), frame.tail(3000)
    assert column(fact_box.table(view), 2) == pytest.approx(counted(latest, latest.rule, 5, 30))
    assert list(story_of(view).slides[0].picture.header) == ["Since May 2026 only", "The model's list"]


def test_a_report_counts_the_latest_periods_at_one_cut_off_only():
    shared = view_of(DECLINING, **costs(5, 60, 0.5)).for_sharing()
    assert len({str(fact_box.table(shared.at(stop)).spelled) for stop in shared.stops[::9]}) == 1


def test_a_beaten_model_is_priced_in_the_cases_that_it_loses():
    frame = predictions(6000, 0.15, 0.7, seed=3)
    frame["rule"] = np.random.default_rng(4).normal(frame.actual * 1.8) > 1.1
    view = view_of(frame, today="rule", words="sales-leads")
    fewer = frame.actual[frame.rule].sum() - frame.nlargest(frame.rule.sum(), "score").actual.sum()
    said = everywhere(view)
    for where in ("summary", "pdf", "text"):
        assert f"it finds about {round(fewer, -1)} fewer buyers than today's rule" in said[where]
    assert not re.search("To pay|How many customers should|oday's method", " ".join(said.values()))
    assert (view.slider.question, fact_box.table(view).stress) == ("What if we used the model anyway?", 2)
    assert "paying" not in summary_of(view_of(frame, today="rule", **costs(5, 60, 0.5)))


def test_a_model_that_is_shown_to_be_near_chance_raises_no_hope():
    view = view_of(USELESS)
    assert (view.decision.advice, fact_box.table(view).stress) == ("hold", None)
    for where, text in everywhere(view).items():
        assert "Don't use this model: it does little or no better than chance" in text
        assert "not worth collecting" in text
        assert not re.search(r"\byet\b|settle|until then|To pay|Hold off", text), (where, text)


def test_a_real_lead_is_not_written_off_for_want_of_rows():
    """An AUC of 0.6 on 200 rows is often a hold, and is worth a larger test."""
    views = [view_of(predictions(200, 0.2, 0.36, seed=seed)) for seed in range(30)]
    assert sum(view.decision.advice == "hold" for view in views) >= 10
    assert not any(view.is_slight for view in views)
    for view in views:
        said = " ".join(view.sentences())
        if wanted := re.search(r"A test on about ([\d,]+) rows", said):
            assert int(wanted[1].replace(",", "")) <= 2000
        assert ("over 10 times as many rows" in said) == view.is_too_slight_to_test
    assert any(view.is_too_slight_to_test for view in views)


def test_the_starting_length_is_called_that_and_its_equal_figures_are_explained_first():
    view, cases = view_of(RARE), RARE.actual.sum()
    said = everywhere(view)
    assert all(f"top {cases} of 30,000 rows as a starting point" in text for text in said.values())
    before, explained, _ = said["summary"].partition(f"starts as long as the number of real cases: {cases}.")
    assert explained
    assert not re.search(f"{cases} (were )?real cases", before)
    assert "starting point" not in view_of(RARE, top=200).sentences()[0]
    assert [row[2] for row in fact_box.table(view).spelled[1:]] == [str(cases), "fewer than 1", str(cases), str(cases)]


def test_nobody_is_told_to_act_on_part_of_a_row():
    view = view_of(RARE, volume=900, period="day", top="0.01%")
    assert view.tally.listed < 1
    assert view.sentences()[0].startswith("Use the model: act on the top 0.01% of rows")


def test_a_guess_is_called_a_guess_and_a_random_list_invites_todays_rule():
    said = everywhere(view_of(predictions(5000), **CHURN, **costs(5, 60, 0.5)))
    assert all("compare with today's rule too" in text for text in said.values())
    for where in ("summary", "pdf", "text"):
        assert "Your own guess is that contacting makes the difference for 50% of the leavers found." in said[where]
    assert "compare with today's rule too" not in summary_of(view_of(predictions(5000), today_threshold=0.9))


@pytest.mark.parametrize(
    ("frame", "options", "key", "released"),
    [
        (USELESS, {}, "recommendation", "Don't use this model yet: we cannot tell whether it is better than chance."),
        (USELESS, {}, "limits", "We cannot tell yet whether the model is better than chance."),
        (USELESS, {}, "decision", "Hold off for now, and judge the model again before acting on it."),
        (USELESS, {}, "value", "To pay, each real case found must cover the cost to act on 4.6 rows."),
        (
            USELESS,
            {},
            "chance",
            "We cannot tell yet: the top tenth of rows holds 9% of the real cases, against 10% at random.",
        ),
        (
            FILES["good"],
            CHURN | {"payoff": "tp=59,fp=-1"},
            "value",
            "In this file, the list makes a gain of €34 over acting on nobody.",
        ),
        (
            FILES["good"],
            {"top": 50},
            "recommendation",
            "Use the model: act on the top 115 of 600 rows as a starting point, to reach 59% of the real cases.",
        ),
    ],
)
def test_an_edit_outlives_the_rewording(frame, options, key, released):
    view = view_of(frame, **options)
    edit = Edit("Act on {listed}.", released)
    story = Story(view, replace(presentation_of(view, {}), headlines={key: edit}))
    assert not story.is_set_aside(next(each for each in view.SLIDES if each.key == key))
