"""From an approval, to a new file, to a downloaded list."""

import io

import pandas as pd
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults
from tests.files import csv
from tests.tasks.test_next_list import KNOWN, NEW, OLD


def test_an_approved_rule_makes_next_months_list(tab, visitor, url):
    tab.upload(OLD)
    tab.open("What it is worth")
    tab.type("score", 0.3)
    tab.open("Present and share")
    settings = tab.download("Save the settings")

    later = visitor(url)  # a month on, with nothing but the settings
    page, wanted = later.page, NEW[NEW.score >= 0.3]
    page.get_by_role("button", name="Saved settings").click()
    file = {"name": "settings.json", "mimeType": "application/json", "buffer": settings}
    page.locator("[class*=st-key-settings-] input[type=file]").set_input_files(file)
    expect(page.get_by_role("button", name="Stop applying them")).to_be_visible()
    page.keyboard.press("Escape")
    later.upload(csv(NEW), "july.csv")
    later.open("The next list")
    later.sees(f"Act on {len(wanted)} of the 1,500 rows.")
    assert set(pd.read_csv(io.BytesIO(later.download("The list as CSV"))).customer_id) == set(wanted.customer_id)

    page.get_by_role("button", name="Hold some back").click()
    later.enter(page.get_by_role("spinbutton", name="Share to hold back"), 25)
    page.keyboard.press("Escape")
    called = pd.read_excel(io.BytesIO(later.download("The list in Excel")), engine="openpyxl")
    record = pd.read_csv(io.BytesIO(later.download("Record of both groups")))
    assert set(record.customer_id) == set(wanted.customer_id)
    assert set(called.customer_id) == set(record.customer_id[record.group == "treated"])
    assert (record.group == "control").sum() == round(len(wanted) / 4)

    filled = record.merge(KNOWN[["customer_id", "churned"]]).rename(columns=str.title)
    file = {"name": "filled.csv", "mimeType": "text/csv", "buffer": csv(filled[filled.columns[::-1]])}
    page.locator("[class*=st-key-outcomes-] input[type=file]").set_input_files(file)
    later.sees(f"The trial sets {round(len(wanted) / 4)} rows that we left alone")
    later.settle()
    found = faults(later)
    later.open("What changed?")
    later.sees("This file holds only the list")
    assert found + faults(later) == []
