"""Tries to work out one row's outcome or amount from the exported files."""

import re

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.render.png.canvas import Canvas
from evaluation.tasks.binary.task import Binary
from tests.files import predictions
from tests.render.exported import number, slides, workbook
from tests.render.recipient import Recipient, isolated

COSTS = {"action_cost": 10, "case_value": 60, "changed_share": 0.5}
SALARIES = COSTS | {"action_cost": 9000, "case_value": "salary"}
# Slides that a test does not read are dropped, as each takes time to draw.
COMMON = ["decision", "measures", "method", "profile"]


def staff(rows=403, seed=0, **more):
    """Likeliest first, so that a row's index is its place on the list."""
    frame = predictions(rows, seed=seed, **more).sort_values("score", ascending=False, ignore_index=True)
    return frame.assign(salary=np.random.default_rng(seed).uniform(30_000, 90_000, rows).round(2))


def all_but(*kept):
    return sorted(set(Binary.slide_keys()) - set(kept))


def tops(lengths, rows):
    return [np.arange(rows) < length for length in lengths]


def steps(lengths):
    return np.diff(sorted(set(lengths)))


def test_no_two_lists_in_any_of_the_four_files_differ_by_a_few_rows():
    frame = staff()
    best = evaluate(frame, **COSTS).value["best_rows"]
    today = frame.score[int(best) + 20]
    drop = all_but("hits", "workloads", "value", "roc", "calibration")
    reader = Recipient(evaluate(frame, top=int(best) + 1, today_threshold=today, drop=drop, **COSTS))
    sizes = frame.actual.sum(), (1 - frame.actual).sum()
    found = [reader.lists_in_the_workbook(), reader.lists_in_the_zip()]
    found += [reader.lists_in_the_page(*sizes), reader.lists_in_the_deck(*sizes)]
    assert min(map(len, found)) > 15
    lengths = set().union(*found)
    assert isolated(tops(lengths, len(frame))) == []
    assert steps(lengths).min() >= 5
    assert {best + 1, best + 21} <= lengths


@pytest.mark.parametrize("money", [SALARIES, {"payoff": "tp=salary,fp=-salary"}])
def test_no_sum_of_amounts_grows_by_one_persons_own(money):
    frame = staff(600).assign(salary=lambda f: f.salary.mask(f.index % 3 == 0, 0))
    reader = Recipient(evaluate(frame, drop=all_but("decision"), **money))
    sheet = reader.sheets["Cut-offs"]
    columns = [title for title in sheet[0] if "sum of" in title]
    lengths = [row["On the list"] for row in sheet]
    assert len(lengths) > 8
    for title, outcome in zip(columns, (1, 0), strict=False):
        carries = ((frame.actual == outcome) & (frame.salary > 0)).to_numpy()
        sums = np.abs([row[title] for row in sheet])
        assert sums == pytest.approx([frame.salary[top & carries].sum() for top in tops(lengths, len(frame))])
        assert isolated([top[carries] for top in tops(lengths, len(frame))]) == []
        by_tenth = np.cumsum(np.abs([row[title] for row in reader.sheets["Deciles"]]))
        assert by_tenth == pytest.approx(np.interp(np.arange(1, 11) * 60, lengths, sums))
        assert steps(carries[:length].sum() for length in lengths).min() >= 5
    in_page = np.abs(np.concatenate([np.diff(each) for each in amounts_in(reader.data)]))
    assert not np.isin(in_page.round(2), frame.salary[frame.salary > 0]).any()


def amounts_in(data):
    """Every list of numbers, however deep."""
    if isinstance(data, dict):
        return [found for each in data.values() for found in amounts_in(each)]
    if not isinstance(data, list):
        return []
    return [data] if data and isinstance(data[0], float) else [found for each in data for found in amounts_in(each)]


def test_no_weighted_count_grows_by_one_rows_weight():
    frame = staff().rename(columns={"salary": "sample_weight"})
    sheet = Recipient(evaluate(frame, drop=Binary.slide_keys())).sheets["Cut-offs"]
    gained = np.diff([[row["Real cases found"], row["False alarms"]] for row in sheet], axis=0)
    assert len(gained) > 8
    assert not np.isin(gained.round(2), frame.sample_weight).any()


def test_the_fraction_in_a_tenth_does_not_tell_the_outcome_of_the_row_that_it_splits():
    frame = staff(rate=0.5, strength=0.3)
    found = np.cumsum(
        [row["Real cases"] for row in Recipient(evaluate(frame, drop=Binary.slide_keys())).sheets["Deciles"]]
    )
    ends = np.arange(1, 10) * len(frame) / 10
    guesses = (found[:-1] - frame.actual.cumsum()[ends.astype(int) - 1]) / (ends % 1)
    assert np.isclose(guesses, frame.actual[ends.astype(int)]).sum() <= 1  # five alike in a row cannot be hidden
    assert found[:-1] == pytest.approx(evaluate(frame).deciles.positives.cumsum()[:-1].tolist(), abs=1)


def test_what_the_next_rows_add_ends_at_a_list_that_is_offered_anyway():
    reader = Recipient(evaluate(staff(60), top=17, drop=all_but("workloads")))
    further = number(re.search(r"The next (\d+) rows add", reader.page)[1])
    assert further >= 5
    assert 17 + further in reader.data["control"]["values"]


def test_the_chosen_list_keeps_its_figures_beside_the_best_one():
    frame = staff(2000)
    best = int(evaluate(frame, **COSTS).value["best_rows"])
    report = evaluate(frame, top=best - 2, drop=all_but("recommendation"), **COSTS)
    reader = Recipient(report)
    assert f"top {best - 2} of" in report.summary[0]
    assert report.summary[0] in reader.page
    assert f"Real cases found {report.confusion['tp']} " in reader.page
    assert f"a list of {best - 2} stands in for the best one of {best}" in reader.page
    assert best not in reader.data["control"]["values"]


def test_a_list_of_a_few_rows_gives_way_to_the_shortest_that_is_safe_and_says_so():
    frame = staff(200)
    reader = Recipient(evaluate(frame, top=1, drop=all_but("recommendation")))
    assert "a list of 11 stands in for the chosen one of 1" in reader.page
    assert f"Real cases found {frame.actual[:11].sum()} " in reader.page
    assert reader.data["control"]["values"][:2] == [0, 11]


def test_each_lists_score_gives_that_very_list_in_the_file():
    frame = staff()
    sheet = Recipient(evaluate(frame, drop=Binary.slide_keys())).sheets["Cut-offs"][1:]
    assert [(frame.score >= row["Score at least"]).sum() for row in sheet] == [row["On the list"] for row in sheet]


@pytest.mark.parametrize(("longer", "is_shown"), [(0, True), (1, False), (7, False), (22, True)])
@pytest.mark.parametrize("kind", ["column", "cut-off"])
def test_todays_rule_is_shown_unless_it_is_the_list_but_for_a_few_rows_or_some_alike(kind, longer, is_shown):
    frame = staff(150).assign(called=lambda f: np.where(f.index < 50 + longer, "yes", "no"))
    today = {"today": "called"} if kind == "column" else {"today_threshold": frame.score[49 + longer]}
    box = Recipient(evaluate(frame, top=50, drop=all_but("recommendation"), **today))
    first = box.page
    assert (f"Rows to act on 50 {50 + longer} " in first) == is_shown
    assert ("Today's rule is left out" in first) != is_shown
    assert steps([*box.data["control"]["values"], 50 + longer * is_shown]).min() >= 5


def test_a_second_model_whose_list_swaps_one_row_does_not_tell_their_outcomes():
    frame = staff(200).drop(columns="salary")
    frame.loc[[49, 50], "actual"] = 1, 0
    frame["score_rival"] = frame.score.to_numpy()[np.r_[:49, 50, 49, 51:200]]
    reader = Recipient(evaluate(frame, score=["score", "score_rival"], top=50, drop=all_but("models")))
    lines = [(heading, values) for chart in reader.deck_charts for heading, values in chart]
    own, rival = (next(values for name, values in lines if name == each) for each in ("score", "score_rival"))
    assert len(own) > 10
    assert own.tolist() == rival.tolist()


def test_a_second_model_that_lacks_one_row_does_not_leave_that_row_over():
    frame = staff(200).assign(score_rival=lambda f: (f.score * 0.9).mask(f.index == 3))
    reader = Recipient(evaluate(frame, score=["score", "score_rival"], drop=all_but("models")))
    assert "199 rows that both have scored" in reader.page
    assert "On the list" not in reader.tables["models"][0]


def with_groups(frame):
    """One person has a region of their own, and the cities are the regions but for one other person."""
    rng = np.random.default_rng(3)
    region = rng.choice(["north", "south", "east", "west"], len(frame))
    city, team = np.char.add(region, " city"), rng.choice(["red", "green", "blue"], len(frame))
    city[np.flatnonzero(region == "east")[-1]] = "west city"
    team[7] = "gold"
    return frame.assign(region=region, city=city, team=team)


def test_no_group_gives_a_row_away_by_subtraction_or_across_columns():
    frame = with_groups(staff(600))
    frame["desk"] = np.where((frame.index == 3) | (frame.index > 500), "annex", np.where(frame.index % 2, "a", "b"))
    reader = Recipient(evaluate(frame, segment=["region", "city", "team", "desk"], top=120, drop=Binary.slide_keys()))
    counted = [row for row in reader.sheets["Segments"] if row["False alarms"] is not None]
    listed = frame.index < 120
    sets = [(frame[row["Column"]] == row["Group"]) & side for row in counted for side in (listed, ~listed)]
    assert {"region", "team", "desk"} <= {row["Column"] for row in counted}
    assert isolated([*sets, *tops(reader.lists_in_the_workbook(), len(frame))]) == []


def test_a_warning_does_not_give_the_outcome_of_the_one_row_that_was_certain():
    frame = staff(100)
    frame.loc[0, ["score", "actual"]] = 1, 0
    report = evaluate(frame, drop=all_but("limits"))
    assert "certain_and_wrong" in [finding.code for finding in report.findings]
    assert "certain" not in Recipient(report).page


@pytest.mark.parametrize(
    ("frame", "options"),
    [
        (staff(50).assign(salary=lambda f: f.salary.where(f.index == f.actual.idxmax(), 0)), SALARIES),
        (staff(50).assign(predicted=lambda f: (f.index < 1) * 1).drop(columns="score"), {}),
    ],
)
def test_a_report_that_could_only_be_about_one_row_is_refused(frame, options):
    with pytest.raises(InputError, match="away"):
        evaluate(frame, **options).export(".html")


def test_a_columns_mean_is_not_one_rows_value():
    frame = staff(100).assign(refund=lambda f: np.where(f.index == 9, 4321.0, 0), bonus=lambda f: f.index * 1.5)
    frame.loc[10, "refund"] = -1.5
    report = evaluate(frame, drop=all_but("profile"))
    means = {row["Column"]: row["Mean"] for row in Recipient(report).tables["profile"]}
    assert (means["refund"], means["bonus"]) == ("", "74.2")


def test_round_lengths_and_shares_are_stops_of_the_web_page():
    lengths = Recipient(evaluate(staff(11_300, rate=0.04), drop=all_but("decision"))).data["control"]["values"]
    assert {100, 500, 1000, 2000, 5000, 10_000, 565, 1130, 2260, 2825, 5650} <= set(lengths)


def sorted_post(rows=300):
    """The model names “parcel” just once."""
    rng = np.random.default_rng(0)
    actual = rng.choice(["bill", "card", "letter", "advert"], rows)
    confidence = np.sort(rng.uniform(0.4, 1, rows))[::-1]
    predicted = np.where(rng.random(rows) < confidence, actual, rng.permutation(actual)).astype(object)
    predicted[40], actual[-3:] = "parcel", "parcel"
    return with_groups(pd.DataFrame({"actual": actual, "predicted": predicted, "confidence": confidence}))


def test_several_classes_give_no_row_away():
    frame = sorted_post()
    report = evaluate(
        frame,
        task="multiclass",
        top=241,
        segment=["region", "city", "team"],
        drop=["confidence", "classes", "mix-ups", "per-class", *COMMON],
    )
    reader = Recipient(report)
    lengths = reader.data["control"]["values"]
    named = [name for name in reader.tables["matrix"][0] if name in set(frame.predicted)]
    groups = [frame[row["Column"]] == row["Group"] for row in reader.sheets["Segments"]]
    assert 241 in lengths
    assert len(named) == 3
    assert len(groups) > 4
    assert isolated([*tops(lengths, len(frame)), *groups, *(frame.predicted == name for name in named)]) == []
    assert steps(lengths).min() >= 5
    assert [row["Class"] for row in reader.sheets["Classes"]] == named
    assert not [row for row in reader.sheets["Measures"] if row["Measure"].startswith("Macro")]
    assert report.summary[0] in reader.page


def test_no_weighted_mix_up_is_one_rows_weight():
    times = {(real, said): 30 if real == said else 6 for real in "abcd" for said in "abcd"} | {("a", "b"): 1}
    frame = pd.DataFrame([pair for pair, rows in times.items() for _ in range(rows)], columns=["actual", "predicted"])
    frame["sample_weight"] = np.random.default_rng(1).integers(1000, 9000, len(frame))
    report = evaluate(frame, task="multiclass", drop=["classes", "per-class", "limits", "mix-ups", *COMMON])
    shown = [
        (frame.actual == real) & (frame.predicted == said)
        for real, row in zip("abcd", Recipient(report).tables["matrix"], strict=True)
        for said in "abcd"
        if row[said] != "–"
    ]
    totals = [frame[side] == name for name in "abcd" for side in ("actual", "predicted")]
    assert len(shown) >= 6
    assert isolated([*shown, *totals]) == []


def claims(rows=203):
    """Most of the low predictions had no claim at all, and one miss is huge."""
    rng = np.random.default_rng(0)
    predicted = np.sort(rng.uniform(10, 500, rows))
    actual = (predicted + rng.normal(0, 40, rows)).round(2) * ((np.arange(rows) > 45) | (np.arange(rows) == 4))
    actual[150] = 23_456
    return with_groups(pd.DataFrame({"actual": actual, "predicted": predicted}))


def test_numbers_give_no_row_away():
    frame = claims()
    report = evaluate(frame, task="regression", segment=["region", "city", "team"])
    reader, rows = Recipient(report), len(frame)
    misses, stops = (frame.predicted - frame.actual).abs(), reader.data["control"]["values"]
    assert len(stops) > 10
    assert steps((misses <= stop).sum() for stop in stops).min() >= 5
    assert stops[-1] == 20_000
    assert "The worst few misses make most" in reader.page
    sums = [row["Actual"] * rows / 10 for row in reader.sheets["Deciles"]]
    assert sum(sums) == pytest.approx(frame.actual.sum() - 23_456 + 20_000)
    assert len(set(sums)) > 6
    assert not np.isclose(sums, frame.actual[4]).any()
    groups = [frame[row["Column"]] == row["Group"] for row in reader.sheets["Segments"]]
    assert len(groups) > 4
    assert isolated([*groups, np.ones(rows)]) == []
    median = next(row["Model"] for row in reader.sheets["Measures"] if row["Measure"] == "Median error")
    assert median == pytest.approx(misses.median(), rel=0.05)
    assert not np.isclose(misses, median, rtol=1e-9).any()
    assert report.summary[0] in reader.page


def test_rankings_give_no_single_querys_items_away():
    rng, lengths = np.random.default_rng(0), [6] * 40 + [9]
    frame = pd.DataFrame({"query": np.repeat(np.arange(41), lengths), "score": rng.random(sum(lengths))})
    frame["relevance"] = (rng.random(len(frame)) < frame.score) * 1
    reader = Recipient(evaluate(frame, task="ranking", k=3, drop=["ndcg", "recommendation", "limits", *COMMON]))
    depths = [0, *reader.data["control"]["values"]]
    assert depths[:4] == [0, 1, 2, 3]
    assert min(sum(length > depth for length in lengths) for depth in depths[:-1]) >= 5
    assert {number(row["Place"]) for row in reader.tables["places"]} <= set(depths)
    assert {number(row["Places"]) for row in reader.tables["depth"]} <= set(depths)


def test_every_file_says_when_another_list_stands_in_even_without_the_first_slide(monkeypatch):
    report = evaluate(staff(500), top=498, drop=all_but("hits"))
    notice, drawn = "a list of 500 stands in for the chosen one of 498", []
    monkeypatch.setattr(Canvas, "text", lambda _, x, y, text, *__, **___: drawn.append(text))
    report.export(".zip")
    summary = [str(cell) for row in workbook(report.export(".xlsx"))["Summary"].values for cell in row]
    slide = [shape.text for shape in slides(report.export(".pptx"))[1].shapes if shape.has_text_frame]
    for texts in (drawn, summary, slide, [Recipient(report).page]):
        assert notice in " ".join(texts)


def test_a_starting_point_that_gives_way_to_the_chosen_list_is_named():
    frame = staff(2000)
    start = frame.actual.sum()
    page = Recipient(evaluate(frame, top=int(start + 2), drop=all_but("workloads"))).page
    assert f"a list of {start + 2} stands in for the suggested one of {start}" in page
