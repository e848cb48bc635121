import numpy as np
import pandas as pd
from playwright.sync_api import expect

from evaluation import evaluate


def with_every_page(seed, rows=1500):
    """Two models, another column, a trial, and months of which the last is waiting."""
    rng = np.random.default_rng(seed)
    score, month = rng.beta(2, 4, rows).round(3), np.arange(rows) * 4 // rows + 1
    return pd.DataFrame(
        {
            "date": [f"2026-0{each}-15" for each in month],
            "region": rng.choice(["north", "south"], rows),
            "group": rng.choice(["treated", "control"], rows),
            "score": score,
            "score_rival": (score * rng.uniform(0.5, 1, rows)).round(3),
            "actual": np.where(month == 4, "", np.where(rng.random(rows) < score, "yes", "no")),
        }
    )


def test_the_samples_and_the_longest_menu_are_whole_on_a_small_laptop(tab):
    for sample in ("Try the sample", "Read a simulated trial", "Rankings"):
        expect(tab.page.get_by_role("button", name=sample)).to_be_in_viewport(ratio=1)
    tab.page.get_by_role("button", name="Saved settings").click()
    file = {"name": "settings.json", "mimeType": "application/json", "buffer": evaluate(with_every_page(0)).settings()}
    with tab.answered():
        tab.page.locator("[class*=st-key-settings-] input[type=file]").set_input_files(file)
    tab.settle()
    tab.page.keyboard.press("Escape")
    tab.upload(with_every_page(1))
    expect(tab.page.get_by_test_id("stSidebarNavLink")).to_have_count(17)
    expect(tab.page.get_by_test_id("stSidebarNavLink").last).to_be_in_viewport(ratio=1)
    expect(tab.page.get_by_text("Analyst view")).to_be_in_viewport(ratio=1)
