import threading

import pytest

from evaluation.dashboard import memory, streamlit_internals
from evaluation.dashboard.attempt import Request
from evaluation.dashboard.samples import Source
from evaluation.dashboard.visitors import Visitors
from evaluation.dashboard.workspace import Workspace
from tests.files import FILES, csv


def working(visitors, secret):
    space = Workspace()
    space.load(Request(Source("file.csv", csv(FILES["good"]))))
    visitors.connected(secret)
    visitors.remember(secret, space)
    return space


def test_a_second_tab_starts_from_the_first_and_then_goes_its_own_way():
    visitors = Visitors(60)
    first = working(visitors, "mine")
    first.ask("count", 100)
    second = visitors.resume("mine")
    assert second.view.cells.listed == 100
    second.ask("count", 50)
    assert (first.view.cells.listed, second.view.cells.listed) == (100, 50)
    assert visitors.resume("theirs") is None


def test_data_goes_after_the_last_tab_closes_and_not_before():
    visitors, before = Visitors(0), set(threading.enumerate())
    space = working(visitors, "mine")
    visitors.connected("mine")
    for is_kept in (True, False):
        visitors.disconnected("mine")
        for timer in set(threading.enumerate()) - before:
            timer.join(30)
        assert (space.view is not None, visitors.resume("mine") is not None) == (is_kept, is_kept)


class Tabs:
    """Stands in for Streamlit's sessions."""

    def __init__(self, monkeypatch):
        self.visitors, self.open, self.all = Visitors(60), set(), []
        monkeypatch.setattr(streamlit_internals, "current_session", lambda: self.all[-1])
        monkeypatch.setattr(streamlit_internals, "is_open", lambda session: session in self.open)
        monkeypatch.setattr(streamlit_internals, "empty", lambda session: None)
        monkeypatch.setattr(memory, "give_back", lambda: None)

    def load(self, secret, close=True):
        self.all.append(type("Session", (), {"id": str(len(self.all))})())
        self.open.add(self.all[-1].id)
        space = working(self.visitors, secret)
        if close:
            self.open.remove(self.all[-1].id)
            self.visitors.disconnected(secret)
        return space


@pytest.mark.parametrize(("cap", "secrets"), [("MOST_BYTES_A_BROWSER", "aaaaa"), ("MOST_BYTES_IN_ALL", "abcde")])
def test_past_the_cap_the_tab_that_closed_first_goes_first_and_an_open_one_never(monkeypatch, cap, secrets):
    monkeypatch.setattr(f"evaluation.dashboard.visitors.{cap}", 5 * 1024**2)  # two small files
    tabs = Tabs(monkeypatch)
    spaces = [tabs.load(secret, close=place > 0) for place, secret in enumerate(secrets)]
    assert [space.view is not None for space in spaces] == [True, False, False, True, True]
    assert tabs.visitors.resume(secrets[-1], "4").view is not None


def test_one_browsers_tabs_do_not_push_out_anothers_and_the_last_stays_whatever_its_size(monkeypatch):
    monkeypatch.setattr("evaluation.dashboard.visitors.MOST_BYTES_A_BROWSER", 1)
    tabs = Tabs(monkeypatch)
    spaces = [tabs.load(secret) for secret in "abb"]
    assert [space.view is not None for space in spaces] == [True, False, True]
