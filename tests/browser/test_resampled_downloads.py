import io

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.features.helpers import customers


def test_csv_says_what_it_guards_and_parquet_changes_nothing(tab):
    notes = ["-10 to 0", "+44 (UK)", "@home", "=SUM(A1)"]
    tab.upload(customers(60).assign(note=np.resize(notes, 60)))  # too few for the trial, which is slow
    tab.open("Rare outcomes")
    tab.page.get_by_text("Try rebalancing the data").click()
    tab.sees("could call a function")
    assert set(pd.read_csv(io.BytesIO(tab.download("Untouched rows"))).note) == {*notes[:3], "'=SUM(A1)"}
    tab.page.get_by_text("Parquet", exact=True).click()
    for label in ("Resampled training rows", "Untouched rows"):
        assert set(pd.read_parquet(io.BytesIO(tab.download(label))).note) == set(notes)
    expect(tab.page.get_by_text("could call a function")).to_have_count(0)
