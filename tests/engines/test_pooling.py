"""With too many different scores, counts stay exact at every cut-off offered, and areas keep within their bound."""

import numpy as np
import pyarrow as pa
import pytest

from evaluation import evaluate
from evaluation.stats.cut_offs import shortest_threshold
from tests.engines.tables import assert_close, in_memory, plain

pytestmark = pytest.mark.usefixtures("pooled", "small_sample")
AREAS = ("auc", "average_precision", "ks", "log_loss", "brier")
CORRECTED = {"lower_is_likelier": True, "base_rate": 0.01, "trained_rate": 0.3}
SHAPES = {
    "chances": lambda score: score,
    "crowded at 0": lambda score: score**40,
    "crowded at 1": lambda score: 1 - (1 - score) ** 12,
    "one far outlier": lambda score: np.append(np.log(score[1:]), 1e12),
    "a heavy tie": lambda score: np.maximum(score, 0.137),
}


def assert_within_bound(report, expected):
    found, exact = report._view.counts, expected._view.counts
    assert found.is_mixed.any()
    assert "scores_pooled" in [finding.code for finding in report.findings]
    bound = report.to_dict()["models"][0]["error_bound"]
    assert 0 < bound < 1e-4
    for key in AREAS:
        wanted = expected.metrics[key]
        assert report.metrics[key] == (None if wanted is None else pytest.approx(wanted, abs=bound, rel=0)), key
    positions = exact.positions_of(found.scores)
    for ours, theirs in ((found.cases, exact.cases), (found.others, exact.others)):
        assert np.array_equal(ours.rows[1:], theirs.rows[positions])
        assert np.allclose(ours.weight[1:], theirs.weight[positions], rtol=1e-9)
    for stop in report._view.stops[1:]:
        assert exact.position_of(shortest_threshold(found, stop)) == positions[stop - 1]
    assert_close(report.buckets.to_dict("list"), expected.buckets.to_dict("list"))


@pytest.mark.parametrize(("shape", "options"), [*((shape, {}) for shape in SHAPES), ("crowded at 0", CORRECTED)])
def test_any_spread_of_scores(duckdb, shape, options):
    columns = plain(60_000, digits=17)
    table = pa.table(columns | {"score": SHAPES[shape](columns["score"])})
    assert_within_bound(evaluate(**duckdb(table), **options), in_memory(table, **options))


def test_pools_in_spark(spark):
    table = pa.table(plain(6_000, digits=17))
    report, expected = evaluate(**spark(table), threshold=0.3), in_memory(table, threshold=0.3)
    assert_within_bound(report, expected)
    assert report.confusion == expected.confusion


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])  # Spark takes minutes to plan so many pooled queries
def test_typed_cut_offs_money_groups_and_a_rival(engine, request):
    store = request.getfixturevalue(engine)
    rng, columns = np.random.default_rng(1), plain(6_000, digits=17)
    columns |= {"weight": rng.lognormal(size=6_000), "amount": rng.gamma(2, 50, 6_000)}
    columns |= {"rival_score": columns["score"] + rng.normal(0, 0.02, 6_000), "shop": rng.choice(["a", "b"], 6_000)}
    typed = np.sort(columns["score"])[[3_000, 4_000]].tolist()
    options = {"score": ["score", "rival_score"], "threshold": typed[0], "today_threshold": typed[1], "segment": "shop"}
    options |= {"action_cost": 8, "case_value": "amount", "changed_share": 0.5, "weight": "weight"}
    report, expected = evaluate(**store(pa.table(columns)), **options), in_memory(pa.table(columns), **options)

    assert_within_bound(report, expected)
    ours, theirs = report.to_dict(), expected.to_dict()
    for key in ("confusion", "today"):
        assert_close(*([model[key] for model in data["models"]] for data in (ours, theirs)))
    assert_close(report.value["at_cut_off"], expected.value["at_cut_off"])
    assert_close(*(each.segments.filter(like="confusion").to_dict() for each in (report, expected)))
    assert report.segments["auc"].tolist() == pytest.approx(expected.segments["auc"].tolist(), abs=1e-4)
    pair, exact_pair = ours["comparisons"][0], theirs["comparisons"][0]
    assert pair["auc_difference"] == pytest.approx(exact_pair["auc_difference"], abs=1e-4)
    assert pair["p_value"] == pytest.approx(exact_pair["p_value"], abs=0.01)


@pytest.mark.parametrize("lower_is_likelier", [False, True])
def test_a_threshold_inside_a_pool_splits_it(duckdb, lower_is_likelier):
    table = pa.table(plain(60_000, digits=17))
    report = evaluate(**duckdb(table), lower_is_likelier=lower_is_likelier)
    expected, pools = in_memory(table, lower_is_likelier=lower_is_likelier), report._view.counts
    pool = np.flatnonzero(pools.is_mixed)[50]
    for threshold in (pools.peaks[pool], (pools.peaks[pool] + pools.scores[pool]) / 2, 7.0, -7.0):
        assert report.at(threshold=threshold).confusion == expected.at(threshold=threshold).confusion


def test_a_list_ends_within_a_hundredth_of_the_length_asked_for(duckdb):
    columns = plain(60_000, digits=17)
    report = evaluate(**duckdb(pa.table(columns | {"score": SHAPES["crowded at 1"](columns["score"] / 2)})))
    for top in (7, 500, 40_000):
        cells = report.at(top=top).confusion
        assert 0.99 * top <= cells["tp"] + cells["fp"] <= top


def test_row_order_changes_no_figure(duckdb):
    table = pa.table(plain(50_000, digits=17))
    shuffled = table.take(np.random.default_rng(2).permutation(50_000))
    assert evaluate(**duckdb(table)).to_dict() == evaluate(**duckdb(shuffled)).to_dict()
