"""Derived words can be corrected in the form, and the browser cuts no name short."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.files import FILES

CLASSES = ["BBB", "BBB-", "billing dispute", "billing query", "late delivery", "damaged item", "account access"]
CLASSES += [f"complaint about the courier in the {place}" for place in ("north", "south")]
_CUT_OR_OVERLAPPING = """(names) => names.filter((name) => {
    const text = document.createRange();
    text.selectNodeContents(name);
    const drawn = text.getBoundingClientRect(), room = name.getBoundingClientRect();
    const across = Math.max(room.left - drawn.left, drawn.right - room.right);
    return Math.max(across, room.top - drawn.top, drawn.bottom - room.bottom) > 3;
}).map((name) => name.textContent)"""


def test_a_derived_form_is_shown_and_can_be_corrected(tab):
    tab.upload(FILES["good"])

    def answer(question, word):
        tab.enter(tab.page.get_by_role("textbox", name=question), word)

    one, rest = (tab.page.get_by_role("textbox", name=label) for label in ("One row is", "The label for the rest"))
    answer("Each row is one of our", "valves")
    expect(one).to_have_value("valve")
    answer("One row is", "stopcock")
    answer("We look for those that", "did not renew")
    expect(rest).to_have_value("did renew")
    expect(one).to_have_value("stopcock")
    answer("Each row is one of our", "patients at risk")
    expect(one).to_have_value("patient at risk")
    answer("The label for the rest", "stayed")
    tab.open("Hits and misses")
    expect(tab.page.locator(".ps-leaf.ps-left-alone span")).to_have_text("stayed")


def test_class_names_are_whole_in_the_matrix_and_under_the_bars(tab):
    rng = np.random.default_rng(0)
    actual = rng.choice(CLASSES, 900)
    predicted = np.where(rng.random(900) < 0.7, actual, rng.choice(CLASSES, 900))
    tab.upload(pd.DataFrame({"actual": actual, "predicted": predicted}))
    tab.open("Mix-ups")
    for selector in (".ps-heat tbody th", ".ps-heat thead span", ".ps-bar-names span"):
        names = tab.page.locator(selector)
        expect(names).to_have_count(len(CLASSES))
        assert sorted(names.all_text_contents()) == sorted(CLASSES)
        assert names.evaluate_all(_CUT_OR_OVERLAPPING) == []
