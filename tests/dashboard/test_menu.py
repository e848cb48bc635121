"""The menu's groups, and the samples on Start."""

import json

import pytest

from evaluation import evaluate
from evaluation.dashboard.attempt import Request
from evaluation.dashboard.navigation import grouped, pages_for
from evaluation.dashboard.samples import AIMS, Source
from evaluation.dashboard.workspace import Workspace
from tests.dashboard.driver import Visit
from tests.files import FILES, csv
from tests.trial_files import campaign

TWO_COLUMNS = FILES["good"][["actual", "score"]]


def menu(frame, settings=None):
    space = Workspace()
    if settings:
        space.use_settings(settings)
    space.load_new(Request(Source("file.csv", csv(frame))))
    groups = grouped(pages_for(space)).items()
    return {name: titles for name, pages in groups if (titles := [page.title for page in pages if page.is_shown])}


def test_two_columns_give_a_short_menu_in_groups():
    assert menu(TWO_COLUMNS) == {
        "": ["Start", "Summary"],
        "How well it works": ["Hits and misses", "Where to draw the line", "Better than chance"],
        "The decision": ["What it is worth", "Can we trust it?"],
        "The data": ["Your data", "Rare outcomes"],
        " ": ["Present and share", "Glossary"],
    }


def test_a_report_with_no_summary_has_its_own_page_in_that_place_and_no_headings():
    (of_a_trial,) = menu(campaign().drop(columns="score", errors="ignore")).values()
    assert of_a_trial[:2] == ["Start", "Did it work?"]
    settings = evaluate(TWO_COLUMNS).settings()
    assert "approved" in json.loads(settings)
    (of_new_scores,) = menu(TWO_COLUMNS.drop(columns="actual").rename_axis("id").reset_index(), settings).values()
    assert of_new_scores[:2] == ["Start", "The next list"]


@pytest.mark.parametrize(
    ("aim", "question"),
    [
        ("Make next month's list", "What do we do with the new scores?"),
        ("See whether it still works", "still working?"),
    ],
)
def test_a_sample_opens_on_the_page_for_its_aim(aim, question):
    offer = next(offer for name, _, offer in AIMS if name == aim)
    assert question in Visit().click(offer.button).text
