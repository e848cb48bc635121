import os
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from evaluation.assets import ROOT
from tests.browser.tab import Tab
from tests.server import serving

expect.set_options(timeout=45_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            reason = "The browser tests need Chromium: install it, or run `playwright install chromium`."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture(scope="session")
def url(browser):
    with serving([sys.executable, "-m", "evaluation", "serve"], ROOT) as address:
        yield address


@pytest.fixture
def visitor(browser):
    """Opens a page as a new visitor. Any script error, or request to another host, fails the test."""
    tabs = []

    def visit(address):
        tabs.append(Tab(browser.new_context(viewport={"width": 1366, "height": 768}), address))
        return tabs[-1]

    yield visit
    for tab in tabs:
        tab.page.context.close()
        assert tab.faults == []
