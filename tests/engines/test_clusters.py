"""An engine allows for clusters as memory does."""

from dataclasses import astuple

import numpy as np
import pyarrow as pa
import pytest

from evaluation import evaluate
from tests.clustered_files import COSTS, cross_validated, panel
from tests.engines.tables import assert_close, in_memory, same_as_memory


def with_more(frame):
    rng = np.random.default_rng(1)
    rival = (frame.score + rng.normal(0, 0.1, len(frame))).clip(0, 1).round(4)
    region = rng.choice(["north", "south"], len(frame))
    return frame.assign(score_b=rival, amount=rng.integers(1, 400, len(frame)), region=region, called=rival > 0.6)


def test_a_panel_with_every_option(any_engine, small_sample):
    options = COSTS | {"case_value": "amount", "today": "called", "segment": ["region"], "actual": "churned"}
    report = same_as_memory(any_engine, with_more(panel()), **options)
    assert report.to_dict()["rows"]["units"] == 150


def test_repeats_of_cross_validation_count_once(any_engine):
    assert sum(
        same_as_memory(any_engine, cross_validated()).to_dict()["models"][0]["confusion"].values()
    ) == pytest.approx(120)


def test_tuning_columns_name_models(duckdb):
    grid = [{"mtry": mtry, "splitrule": rule} for mtry in (2, 4) for rule in ("gini", "extra")]
    table = pa.table(cross_validated(settings=grid))
    found, expected = evaluate(**duckdb(table), **COSTS).to_dict(), in_memory(table, **COSTS).to_dict()
    by_name = [sorted(each["models"], key=lambda model: model["name"]) for each in (found, expected)]
    assert len(by_name[0]) == 4
    assert_close(*by_name)


def test_it_can_be_turned_off_and_is_not_seen_where_ids_differ(duckdb, small_sample):
    assert same_as_memory(duckdb, panel(), cluster="").to_dict()["rows"]["units"] == 900
    assert same_as_memory(duckdb, panel(900, 1)).to_dict()["rows"]["units"] == 900


def test_a_few_repeats_that_the_sample_lacks_are_found(duckdb, small_sample):
    frame = panel(3000, 1)
    frame.loc[:2, "customer_id"] = "C7"
    assert same_as_memory(duckdb, frame).to_dict()["rows"]["units"] == 2997


def test_rows_with_no_id_stand_alone(duckdb):
    frame = panel()
    frame.loc[:59, "customer_id"] = [None, "guest"] * 30
    table = pa.table(frame)
    found, expected = evaluate(**duckdb(table)).to_dict(), in_memory(table).to_dict()
    assert found["rows"]["units"] == expected["rows"]["units"] == 140 + 60
    assert_close(found["models"][0]["intervals"], expected["models"][0]["intervals"])


def test_a_long_table_comes_back_in_spans(duckdb, pooled):
    assert_nearly_as_wide(duckdb, 300)


def test_many_clusters_come_back_in_batches(any_engine, pooled):
    assert_nearly_as_wide(any_engine, 2500)


def assert_nearly_as_wide(store, customers):
    table, options = pa.table(with_more(panel(customers, 4))), COSTS | {"actual": "churned", "case_value": "amount"}
    views = [each._view for each in (evaluate(**store(table), **options), in_memory(table, **options))]

    def widths(view):
        ranges = view.card.auc.range, view.comparisons[0].pair.difference_range, view.worth.cross_fit.range
        squares = view.counts.squared_weights(view.counts.position_within(customers))
        on_list = squares.for_figure(lambda cells: cells[0] / (cells[0] + cells[1]), [0], [1])
        return [*(high - low for low, high in ranges), np.sqrt(sum(astuple(on_list))), view.counts.rarer_rows]

    assert widths(views[0]) == pytest.approx(widths(views[1]), rel=0.08)
    assert views[0].independent_count == customers
