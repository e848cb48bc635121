"""The box for the count, and the switch to ranking by expected worth."""

import io

import pandas as pd

from tests.dashboard.driver import Visit
from tests.tasks.binary.test_expected_worth import COSTS, customers


def test_a_table_of_bands_is_read_after_one_answer_and_the_data_page_counts_its_rows():
    visit = Visit(pd.DataFrame({"score": [0.1, 0.3, 0.6], "base": [900, 500, 200], "k": [80, 140, 130]}))
    assert visit.space.view is None
    assert visit.set("count", "base").space.view.counts.row_count == 1600
    assert "Rows shown: 3 of 3" in visit.text
    assert any("they stand for 200 rows" in each.value for each in visit.open("worth").app.caption)
    assert "350" in visit.open("rare_outcomes").text


def test_the_switch_moves_the_list_and_waits_while_worth_is_not_a_column():
    visit = Visit(customers(0), **COSTS).open("worth")
    assert "instead should gain" in visit.text
    listed = pd.read_csv(io.BytesIO(visit.set("rank_by", True).download("Action list")))
    assert (listed.score * listed.amount).round(6).is_monotonic_decreasing
    assert "more than going by “amount” alone" in visit.text
    visit.space.set(case_value=200.0)
    assert (visit.space.problem, visit.space.view.is_by_worth) == (None, False)
