"""Rules of wording, held over every page, slide and text report of many files."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.dashboard.attempt import Request
from evaluation.dashboard.samples import BANK
from evaluation.dashboard.workspace import Workspace
from evaluation.document.headlines import Edit
from evaluation.render.html.live import Panel
from evaluation.render.plain import as_text
from evaluation.tasks import presentation_of
from evaluation.tasks.base.story import Story
from evaluation.text import numbers
from evaluation.text.fitting_preset import fitting_preset
from tests import dated_files, forecast_files, loan_files, trial_files
from tests.dashboard.driver import Visit, text_of
from tests.files import FILES, costs, predictions, view_of
from tests.task_files import TASK_FILES, classes


def _loans():
    frame = loan_files.applicants(1800)
    rival = frame.points + np.random.default_rng(0).integers(-60, 60, len(frame))
    frame["sex"] = np.where(rival > rival.median(), "F", "M")
    return frame.assign(points_b=rival, date=pd.date_range("2026-01-01", periods=6, freq="MS").repeat(300))


_MODELS = ["points", "points_b"]
_OVERSTATED = predictions(20_000, 0.003, 1).assign(score=lambda frame: frame.score**0.2)
_CERTAIN = predictions().assign(score=lambda frame: frame.score.mask(frame.index < 9, 1.0))
CASES = {
    **{name: (FILES[name], {}) for name in ("good", "useless", "reversed", "rare", "labels only", "tiny")},
    **{name: (TASK_FILES[name][1], {}) for name in ("classes", "amounts", "useless amounts", "rankings")},
    **{f"declining {task}": (dated_files.other_task(task, True), {}) for task in ("regression", "multiclass")},
    "costs": (FILES["rich"], costs(5, 60, 0.5)),
    "overstated": (_OVERSTATED, {}),
    "certain": (_CERTAIN, {}),
    "declining": (dated_files.months((1, 1, 1, 1, 0.1, 0), 1500), dated_files.COSTS),
    "guessing among many classes": (classes(900, [f"kind {number}" for number in range(90)], 0), {}),
    "lender": (_loans(), {"words": "credit", "actual": "bad", "score": _MODELS, "lower_is_likelier": _MODELS}),
    "trial": (trial_files.campaign(), {"action_cost": 2, "case_value": 60}),
    "rare trial": (trial_files.counted(treated=(30, 9000), control=(10, 9000)), {}),
    "forecast": (forecast_files.drifting(3), {}),
}


def page_text(view, page):
    panel = Panel(view)
    for section in page.sections:
        if section.applies(view) and not section.appendix:
            panel.add(section.heading(view), *section.contents(view))
    return text_of("".join(panel.pieces))


def summary_of(view):
    return page_text(view, view.first_page)


@cache
def said(name):
    """Everything that is written about a file, by where."""
    frame, options = CASES[name]
    view = view_of(frame, **options)
    slides = Story(view, presentation_of(view, {})).in_full.slides
    return {
        "text": as_text(view),
        "slides": " ".join(line for slide in slides for line in (slide.headline, *slide.points)),
        **{page.key: page_text(view, page) for page in view.PAGES if page.applies(view)},
    }


FAULTS = {
    "a rate below one in so many": r"(?<![\d,.])0\.\d+ (times |right )?(in|of every) 10|in 100\b[^.]*plausibly 0\.\d",
    "a part of a row": r"(?<![\d,.])\d+\.\d+ (good )?(rows|applicants|customers)\b",
    "a comparison cut short": r"list as long\b(?! as)",
    "a riddle": r"certain and wrong",
    "no group named": r"such groups",
}


@pytest.mark.parametrize("name", CASES)
def test_no_sentence_trips_a_reader(name):
    for where, text in said(name).items():
        for fault, pattern in FAULTS.items():
            assert not (found := re.search(f".{{0,60}}({pattern})", text)), (where, fault, found[0])


@pytest.mark.parametrize("name", CASES)
def test_the_text_report_points_at_no_picture(name):
    pointing = r"\b(dots?|dashed|bars?|charts?|curves?|shad(ed|ing)|slider|the (line|table|mark))\b"
    assert not re.findall(pointing, said(name)["text"], re.IGNORECASE)


def test_only_a_model_that_is_advised_gets_advice_on_using_its_scores():
    assert "Trust only their order" in said("overstated")["summary"]
    assert "Do not read the scores as chances" in said("useless")["summary"]
    assert not re.search("their order|to rank", said("useless")["summary"])


@pytest.mark.parametrize("page", ["better_than_chance", "compare", "over_time", "who", "trust"])
def test_a_lender_is_not_told_of_a_list(page):
    assert not re.findall(r".{0,40}\blist(?:s|ed)?\b", said("lender")[page], re.IGNORECASE)


@pytest.mark.parametrize(
    ("shares", "expected"),
    [
        ((0.2, 0.18, 0.23), (["20", "18", "23"], "100")),
        ((0.026, 0.0089, 0.074), (["260", "89", "740"], "10,000")),
        ((0, 1e-18, 0.05), (["0", "0", "5"], "100")),
        ((0.002, 0.996), (["20", "9,960"], "10,000")),
    ],
)
def test_shares_side_by_side_are_out_of_enough_for_the_least(shares, expected):
    assert numbers.out_of(*shares) == expected


def test_equal_mistakes_are_explained_once_and_only_when_equal():
    why = "as long as the number of real cases"
    assert [said("good")[where].count(why) for where in ("summary", "hits_and_misses", "text")] == [1, 1, 1]
    assert why in said("good")["slides"]
    assert why not in summary_of(view_of(FILES["good"], top=50))


def test_a_rounded_gain_agrees_with_the_exact_one_or_says_why_not():
    explained = []
    for seed in range(8):
        view = view_of(predictions(800 if seed % 2 else 8000, seed=seed), currency="€", **costs(10, 60, 0.5))
        text = summary_of(view)
        rough, exact = (
            int(re.search(f"{before} €([\\d,]*\\d)", text)[1].replace(",", ""))
            for before in ("a gain of about", "Gain in this file")
        )
        in_full = f"Expect about €{rough:,}, not the €{exact:,} in this file" in text
        explained.append(in_full or "gain is a little lower, to allow for hindsight" in text)
        assert in_full == (explained[-1] and view.decision.contest.gain < 0.95 * exact)
        assert explained[-1] == (rough != float(f"{exact:.2g}"))
    assert len(set(explained)) == 2


def test_a_declining_model_is_not_said_to_pay():
    text = said("declining")["summary"]
    assert "the list would lose" in text
    assert "judged only on the 3,000 rows since May 2026" in text
    assert "stops paying" not in text


def test_example_costs_are_admitted_in_headlines_until_they_are_changed():
    space = Workspace()
    space.load(Request(BANK))
    space.set(headlines={"recommendation": {"template": "Call them."}})
    story = Story.to_share(space.story.view, space.story.presentation)
    assert story.slides[0].headline == "Call them (on example costs)."
    assert "Example costs" in story.footer
    assert "€28,000 (on example costs)" in summary_of(space.story.view)
    space.set(action_cost=9)
    assert space.story.slides[0].headline == "Call them."
    assert "xample costs" not in space.story.footer + summary_of(space.story.view)


@pytest.mark.parametrize(
    ("frame", "key", "released"),
    [
        (FILES["good"], "value", "To pay, each real case found must cover the cost to act on 1.7 rows."),
        (_CERTAIN, "limits", "The model beats chance, but it can be certain and wrong."),
        (
            _OVERSTATED,
            "calibration",
            "Do not read the scores as chances: when the model says 30%, it happens 0.056 times in 100.",
        ),
    ],
)
def test_an_edit_of_a_released_headline_still_applies(frame, key, released):
    view = view_of(frame)
    story = Story(view, replace(presentation_of(view, {}), headlines={key: Edit("Mine.", released)}))
    section = next(each for each in view.SLIDES if each.key == key)
    assert story.headline(section, view) == "Mine."


@pytest.mark.parametrize(
    ("column", "label", "preset"),
    [
        ("is_fraud", "1", "Fraud"),
        ("isFraud", "True", "Fraud"),
        ("Churned", "Yes", "Churn"),
        ("class", "fraud", "Fraud"),
        ("default.payment.next.month", "1", "Credit"),
        ("is_fraud", "0", None),
        ("not_churned", "1", None),
        ("class", "non-fraud", None),
        ("fraud_or_default", "1", None),
        ("actual", "1", None),
    ],
)
def test_a_preset_fits_only_the_right_way_round(column, label, preset):
    assert fitting_preset(column, label) == preset


def test_the_summary_offers_fitting_words_and_keeps_those_typed():
    frame = FILES["good"].rename(columns={"actual": "is_fraud"})
    visit = Visit(frame, rows="claims").open("summary").click("Say “claims” and “frauds”")
    assert evaluate(frame, words="fraud", rows="claims")._view.sentences()[0] in visit.text
    assert "real case" not in visit.text
    assert not [button for button in visit.app.button if button.label.startswith("Say")]
