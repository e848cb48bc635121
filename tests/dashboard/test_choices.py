"""Loading, correcting and changing things, as a visitor would."""

import pandas as pd
import pytest

from evaluation.stats.value import Costs, Payoff
from tests.dashboard.driver import Visit
from tests.files import FILES, costs, csv, predictions


def enter_costs(visit):
    return visit.open("worth").set("action_cost", 5).set("case_value", 60).set("changed_share", 100)


@pytest.mark.parametrize("content", [b"", b"actual,score\n", bytes(range(256)) * 9, b"score\n0.1\n0.7\n"])
def test_a_bad_file_gets_a_message_and_changes_nothing(content):
    visit = enter_costs(Visit(FILES["good"]))
    before = visit.open("summary").text
    visit.upload(content, "bad.csv")
    assert 'role="alert"' in visit.html
    assert visit.open("summary").text == before
    assert 'role="alert"' not in visit.open("start").click("Keep predictions.csv").html


def test_an_unclear_file_gets_one_question_and_then_results():
    frame = predictions().rename(columns={"score": "alpha"}).assign(beta=range(600), gamma=lambda f: f.alpha * 900)
    visit = Visit(frame.assign(alpha=frame.alpha * 50, beta=frame.beta % 37))
    assert "One question about" in visit.text
    assert visit.set("answer", "gamma").space.view.card.name == "gamma"
    assert "The model is better than chance" in visit.text


def test_outcomes_can_come_in_a_second_file():
    frame = predictions().assign(id=lambda f: f.index + 1000)
    visit = Visit(frame[["id", "score"]])
    visit.app.get_by_key("asked-truth-0").upload(
        "outcomes.csv", csv(frame[["id", "actual"]].sample(frac=1, random_state=0))
    )
    assert visit.run().space.view.cells == Visit(frame).space.view.cells


def test_a_pasted_table():
    visit = Visit()
    visit.app.text_area[0].set_value("Bought\tScore\nyes\t0,9\nno\t0,25\nno\t0,1\n")
    assert visit.click("Read it").space.view.counts.scores.tolist() == [0.9, 0.25, 0.1]


def test_how_the_file_was_read_names_the_lines_left_out_and_can_be_overridden():
    visit = Visit().upload(b"A title\nactual,score,n\n1,0.9,3\n0,,1\n0,0.2,2\n,0.5,1\n")
    assert "line 4" in visit.text
    assert "line 6" in visit.text
    assert visit.set("weight", "n").space.view.counts.total == 5
    assert visit.set("weight", None).space.view.counts.total == 2
    assert visit.set("header_row", 1).space.refused is not None
    assert visit.set("header_row", 2).space.refused is None


def test_another_sheet_can_be_picked(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        FILES["good"].to_excel(book, sheet_name="March", index=False)
        FILES["tiny"].to_excel(book, sheet_name="April", index=False)
    visit = Visit().upload((tmp_path / "book.xlsx").read_bytes(), "book.xlsx")
    if visit.space.view is None:
        visit.set("answer", "March")
    assert visit.space.view.counts.total == 600
    assert visit.set("sheet", "April").space.view.counts.total == 3


def test_words_and_money_stay_with_the_outcome_that_they_describe():
    visit = enter_costs(Visit(FILES["good"]).set("preset", "Sales leads")).open("start")
    visit.set("positive-True", "0")
    assert "bought" not in visit.open("summary").text
    assert visit.space.view.worth is None
    visit.open("start").set("positive-True", "1")
    assert "bought" in visit.open("summary").text
    assert visit.space.view.worth.money == Costs(5, 60, 1)


def test_a_corrected_file_keeps_the_settings_that_still_apply_and_another_file_keeps_none():
    visit = enter_costs(Visit(FILES["rich"])).set("today", "called_today")
    settings = visit.upload(csv(FILES["rich"].drop(columns="called_today"))).space.view.analysis.settings
    assert (settings.money, settings.today) == (Costs(5, 60, 1), None)
    assert visit.upload(csv(FILES["good"]), "other.csv").space.view.analysis.settings.money is None


def test_no_money_is_shown_until_all_three_figures_are_given():
    visit = Visit(FILES["good"]).open("worth").set("action_cost", 5).set("case_value", 60)
    assert "Enter your costs" in visit.text
    assert "Use the model" in visit.set("changed_share", 50).text
    assert "Use the model" in visit.open("summary").text


def test_capacity_and_volume_reach_every_page():
    visit = enter_costs(Visit(FILES["good"])).set("capacity", 400).set("volume", 10_000).set("period", "week")
    assert 350 < visit.space.view.cells.listed <= 400
    for page in ("summary", "hits_and_misses", "trust"):
        assert "Counts are estimates for 10,000 rows per week" in visit.open(page).text


def test_a_refused_setting_is_explained_and_put_back():
    frame = FILES["rich"].assign(gappy=FILES["rich"].spend.where(FILES["rich"].spend > 50))
    visit = Visit(frame, **costs(10, 60, 1)).set("analyst_view", True).open("worth").set("value_column", "gappy")
    assert "has no usable amount" in visit.app.toast[0].value
    assert visit.widget("value_column").value is None


def test_the_payoff_table_takes_columns_and_warns_of_counting_twice():
    visit = Visit(FILES["rich"]).set("analyst_view", True).open("worth").set("use_payoff", True)
    visit.set("tp", "spend").set("fp", "-10")
    assert visit.space.view.worth.money == Payoff("spend", -10)
    assert "counted twice" not in visit.text
    assert "counted twice" in visit.set("fn", "-spend").text


def test_changing_the_model_keeps_the_length_of_the_list():
    visit = Visit(FILES["rich"])
    visit.space.ask("score", 0.4)
    visit.space.set(today_threshold=0.5)
    listed = visit.space.view.cells.listed
    visit.open("compare").click("Switch every page")
    assert (visit.space.view.card.name, visit.space.view.cells.listed) == ("score_rival", listed)
    assert visit.space.view.rule is None


def test_a_goal_that_cannot_be_met_and_a_tie_are_explained():
    space = Visit(FILES["constant"]).space
    space.ask("purity", 90)
    assert "No list in this file is at least 90% real" in space.notice
    assert space.view.cells.listed == 50
    space.ask("count", 20)
    assert "never split, so the list stops at 0" in space.notice


def test_the_model_stays_through_another_outcome():
    visit = Visit(FILES["rich"]).set("model", "score_rival")
    assert visit.set("positive-True", "0").space.view.model.name == "score_rival"


def test_the_author_and_the_accent_stay_through_another_outcome_and_another_file():
    visit = Visit(FILES["good"]).open("present").set("author", "Ana").set("accent", "#0a8068").set("title", "Buyers")
    dress = visit.open("start").set("positive-True", "0").space.presentation
    assert (dress.author, dress.accent, dress.title) == ("Ana", "#0a8068", "")
    assert visit.upload(csv(FILES["tiny"]), "other.csv").space.presentation.author == "Ana"
    assert visit.click("Forget it now").upload(csv(FILES["tiny"])).space.presentation.author == ""
