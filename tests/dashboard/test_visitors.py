import threading

from evaluation.dashboard.samples import Source
from evaluation.dashboard.visitors import Visitors
from evaluation.dashboard.workspace import Request, Workspace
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
