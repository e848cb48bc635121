import json

import pytest

from evaluation.tasks.binary.wording import the_list
from tests.dashboard.driver import panel_html, text_of
from tests.files import FILES, page_of, predictions, scene


@pytest.mark.parametrize("template", ["summary", "hits_and_misses", "draw_the_line"])
def test_every_stop_shows_the_counts_of_the_rows_above_its_score(template):
    frame = FILES["good"]
    view = scene(frame)
    made = page_of(view, template)
    data = made.data(view.position)
    for index in range(1, len(view.stops), 7):
        listed = frame[frame.score >= float(made.control["boxes"]["score"][index])]
        assert made.control["boxes"]["count"][index] == str(len(listed))
        shown = text_of(panel_html(data, index)).split()
        found = listed.actual.sum()
        assert {str(found), str(len(listed) - found), str(frame.actual.sum() - found)} <= set(shown)
        assert the_list.hits_and_misses(view.at(view.stops[index])) in made.control["spoken"][index]


def test_what_is_sent_does_not_grow_with_the_rows():
    def size(rows):
        view = scene(predictions(rows))
        return len(json.dumps(page_of(view, "draw_the_line", analyst=True).data(view.position)))

    assert size(200_000) < 1.3 * size(5000) < 400_000
