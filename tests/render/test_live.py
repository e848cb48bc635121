import json

import pytest

from evaluation.tasks.binary.wording import the_list
from tests.dashboard.driver import Visit, panel_html, text_of
from tests.files import FILES, predictions


@pytest.mark.parametrize("page", ["summary", "hits_and_misses", "draw_the_line"])
def test_every_stop_shows_the_counts_of_the_rows_above_its_score(page):
    frame = FILES["good"]
    visit = Visit(frame).open(page)
    view, data = visit.space.view, visit.panels[0]
    for index in range(1, len(view.stops), 7):
        listed = frame[frame.score >= float(data["control"]["boxes"]["score"][index])]
        assert data["control"]["boxes"]["count"][index] == str(len(listed))
        shown = text_of(panel_html(data, index)).split()
        found = listed.actual.sum()
        assert {str(found), str(len(listed) - found), str(frame.actual.sum() - found)} <= set(shown)
        assert the_list.hits_and_misses(view.at(view.stops[index])) in data["control"]["spoken"][index]


def test_what_is_sent_does_not_grow_with_the_rows():
    def size(rows):
        return len(json.dumps(Visit(predictions(rows)).set("analyst_view", True).open("draw_the_line").panels))

    assert size(200_000) < 1.3 * size(5000) < 400_000
