import os
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from evaluation.assets import ROOT
from tests.browser.tab import WINDOW, Tab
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
        no_other_host = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=path, args=[*quiet, no_other_host])


@pytest.fixture(scope="session")
def url(browser):
    with serving([sys.executable, "-m", "evaluation", "serve"], ROOT) as address:
        yield address


@pytest.fixture(scope="session")
def _kept_tab(browser, url):
    """A new tab spends seconds on loading and compiling Streamlit's scripts, which this one does once."""
    return Tab(browser.new_context(viewport=WINDOW), url)


@pytest.fixture
def tab(_kept_tab, url):
    """A new visitor on Start. Any script error, or request to another host, fails the test."""
    page = _kept_tab.page
    yield _kept_tab.visit(url)
    faults = _kept_tab.faults.copy()
    for other in set(page.context.pages) - {page}:
        other.close()
    page.unroute_all()
    page.goto(f"{url}/_stcore/health")  # of the same origin, but with no script that could store something again
    page.evaluate("sessionStorage.clear(), localStorage.clear()")
    page.context.clear_cookies()
    page.set_viewport_size(WINDOW)
    _kept_tab.faults.clear()
    assert faults == []


@pytest.fixture
def visitor(browser):
    """Opens any address in a window of its own. Any script error, or request to another host, fails the test."""
    tabs = []

    def visit(address):
        tabs.append(Tab(browser.new_context(viewport=WINDOW), address))
        return tabs[-1].visit(address)

    yield visit
    for tab in tabs:
        tab.page.context.close()
        assert tab.faults == []
