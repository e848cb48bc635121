"""The rules of wording for several classes, numbers and rankings."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from evaluation import evaluate
from evaluation.document import layout
from evaluation.document.charts import Chart
from evaluation.tasks.multiclass.matrix import shaded_matrix
from evaluation.tasks.regression import wording
from evaluation.tasks.regression.charts import worst_rows
from evaluation.text.numbers import between
from evaluation.text.sentences import split_sentences
from tests.files import view_of
from tests.task_files import TASK_FILES, amounts, classes, rankings

ABSTRACT = re.compile(r"\b(points|NDCG|variation|variance|squared|RMSE|MAE|residuals?|median|precision|recall)\b|R²")
COSTS = {"multiclass": {"mistake_cost": 20, "review_cost": 2}, "regression": {"over_cost": 1, "under_cost": 3}}


def told(view, section):
    return split_sentences([section.headline(view), *filter(None, section.points(view))])


@pytest.mark.parametrize("name", TASK_FILES)
def test_the_meeting_is_plain_and_short_at_both_ends_of_the_slider(name):
    task, frame = TASK_FILES[name]
    start = view_of(frame, **COSTS.get(task, {}))
    for view in (start, start.at(start.stops[0]), start.at(start.stops[-1])):
        for section in (section for section in view.slides() if not section.appendix):
            sentences = told(view, section)
            assert len(set(sentences)) == len(sentences)
            for sentence in sentences:
                assert not ABSTRACT.search(sentence), sentence
                assert not re.search(r"(?<![\d.,])(\d[\d.,]*%?) to \1(?![\d.,]*\d)", sentence), sentence
                assert len(re.sub("“.*?”", "name", sentence).split()) < 25, sentence


def test_a_range_with_equal_ends_is_one_figure():
    assert (between("89", "89"), between("88", "90")) == ("about 89", "88 to 90")


def test_the_share_to_automate_is_never_an_instruction():
    assert view_of(classes()).stop.spoken.startswith("If the model decides the surest 80% alone")
    assert "The rule" not in " ".join(view_of(classes(strength=0)).sentences())


def test_a_class_that_is_mostly_missed_gets_a_warning():
    frame = classes()[["actual", "predicted"]]
    missed = frame.assign(predicted=frame.predicted.mask((frame.actual == "returns") & (frame.index > 100), "billing"))
    messages = [{each.code: each.message for each in evaluate(file).findings} for file in (frame, missed)]
    assert "weak_class" not in messages[0]
    assert "misses most rows in “returns”" in messages[1]["weak_class"]


def test_a_folded_matrix_keeps_the_commonest_mix_up_and_its_rows_add_up():
    view = view_of(TASK_FILES["thirty classes"][1][["actual", "predicted"]])
    matrix = shaded_matrix(view, as_shares=False)
    assert {view.card.names[code] for code in view.card.matrix.mix_ups[0][:2]} <= set(matrix.names)
    for cells, elsewhere, size in zip(matrix.cells, matrix.elsewhere, matrix.sizes, strict=True):
        assert sum(int(cell.text or 0) for cell in cells) + int(elsewhere or 0) == int(size)


def test_the_unit_reaches_every_amount():
    view = view_of(amounts(), unit="kg", over_cost=1, under_cost=2, currency="€")
    charts = [picture for section in view.slides() if isinstance(picture := section.picture(view), Chart)]
    assert [chart.x.title[-4:] for chart in charts] == ["(kg)", "(kg)"]
    assert all(str(cell).endswith("kg") for row in worst_rows(view).rows for cell in row[1:])
    assert [each.key for each in view.measures if each.reading(view).endswith("kg")] == [
        "median_error",
        "mae",
        "rmse",
        "bias",
    ]
    assert "€1 for each kg too high" in wording.assumptions(view)


@pytest.mark.parametrize(
    ("unit", "given", "currency"), [("€", "", "€"), ("USD", "", "USD"), ("kg", "", ""), ("€", "$", "$")]
)
def test_an_outcome_in_money_is_costed_in_it(unit, given, currency):
    assert view_of(amounts(20), unit=unit, currency=given).words.currency == currency


def test_the_typical_miss_is_one_figure_everywhere():
    view = view_of(pd.DataFrame({"actual": np.arange(40) * 1.5, "predicted": np.arange(40) * 1.5 + 1.11}))
    assert view.in_a_nutshell.endswith(" 1.1")
    assert view.slides()[1].picture(view).title.endswith(" 1.1")


def test_rounding_error_is_not_spelled_out_as_a_miss():
    frame = amounts(20, noise=1e-12)
    assert max(len(str(cell)) for row in worst_rows(view_of(frame)).rows for cell in row) < 12


def test_models_on_different_rows_say_what_the_picture_covers():
    frame = amounts(60).assign(predicted_rival=lambda f: (f.predicted * 1.3).mask(f.index < 15))
    view = view_of(frame)
    first, _, caveat = next(section for section in view.slides() if section.key == "models").points(view)
    assert first.startswith("Of the same 45 rows")
    assert "shared or not" in caveat


def test_rmse_says_how_many_rows_it_leaves_out():
    assert wording.rmse_without(view_of(amounts(400))).startswith("Without the worst 4,")


def test_rankings_lead_with_a_count_unless_every_item_is_relevant():
    frame = rankings()
    share = (frame.loc[frame.groupby("query").score.idxmax()].relevance > 0).mean()
    assert view_of(frame).in_a_nutshell == f"its first item is relevant for {share:.0%} of queries"
    low, _ = stats.binomtest(round(share * 60), 60).proportion_ci(method="wilson")
    assert f"a relevant first item for {low:.0%} to" in " ".join(view_of(frame).sentences())
    rated = view_of(frame.assign(relevance=frame.relevance + 1))
    assert "as good as the ideal" in rated.in_a_nutshell
    assert "100% of queries" not in " ".join(rated.sentences())


def test_the_ideal_line_counts_what_there_is_to_find():
    frame = rankings()
    view, relevant = view_of(frame), (frame.relevance > 0).groupby(frame["query"]).sum()
    ideal = view.slides()[1].picture(view).lines[-1]
    assert ideal.y == pytest.approx([relevant[relevant > 0].clip(upper=k).mean() for k in ideal.x])


def test_a_whole_list_is_judged_by_its_order_and_not_by_a_count():
    assert "as good as the ideal" in view_of(rankings(items=8)).stop.spoken
    assert "relevant items" in view_of(rankings(items=8), k=3).stop.spoken


def test_three_queries_get_no_range_and_the_opening_says_why():
    sentences = view_of(rankings(3)).sentences()
    assert sentences[0].endswith("from only 3 queries.")
    assert "expect" not in " ".join(sentences)


def test_a_tenth_near_zero_is_no_more_precise_than_the_rest():
    predicted = np.repeat(np.arange(-9, 1), 2) + 0.01234
    view = view_of(pd.DataFrame({"actual": predicted + 0.05, "predicted": predicted}))
    assert wording.by_tenth(view).endswith("averaged 0.01, and the truth 0.06.")


def test_a_model_is_drawn_beside_its_strongest_rival():
    frame = amounts().assign(predicted_far=lambda f: f.predicted * 2, predicted_near=lambda f: f.predicted * 1.1)
    for model, rival in (("predicted", "predicted_near"), ("predicted_far", "predicted")):
        view = view_of(frame, model=model)
        chart = next(section for section in view.slides() if section.key == "models").picture(view)
        assert [line.name for line in chart.lines] == [model, rival, "Guessing the average"]


def test_the_names_of_lines_keep_clear_of_the_marker():
    view = view_of(classes())
    chart = view.slides()[1].picture(view)
    for drawn in layout.drawn_lines(chart, chart.markers(view)):
        assert abs(drawn.label_at[0] - 80) > len(drawn.line.name) * 0.8


@pytest.mark.parametrize(
    ("unit", "each"), [("points", "each point"), ("ms", "each ms"), ("€", "each €1"), ("", "each unit")]
)
def test_a_price_is_for_one_unit(unit, each):
    assert f"for {each} too high" in " ".join(evaluate(amounts(), unit=unit, over_cost=2, under_cost=3).summary)
