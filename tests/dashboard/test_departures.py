"""The dashboard keeps exact figures, and says where its reports will not."""

from tests.dashboard.driver import Visit
from tests.files import predictions


def test_presenter_mode_keeps_a_short_list_and_the_files_say_what_stands_in_for_it():
    visit = Visit(predictions(100))
    visit.space.set(top=2)
    assert "In the files: To keep single rows private, a list of 10 stands in" in visit.open("present").text
    assert "the top 2 of 100" in visit.open("presenter").text


def test_a_refused_report_leaves_the_rest_of_the_page():
    frame = predictions(100)
    visit = Visit(
        frame.assign(salary=(frame.index == frame.actual.idxmax()) * 51_000.5 + (1 - frame.actual) * frame.index)
    )
    visit.space.set(action_cost=1, case_value="salary", changed_share=0.5)
    assert "Fewer than 5 rows have an amount" in visit.open("present").text
    labels = [button.label for button in visit.app.button]
    assert "Present now" in labels
    assert "PowerPoint" not in labels
