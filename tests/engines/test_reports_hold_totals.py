"""A report from an engine keeps its amounts as far apart as one from memory."""

from evaluation import evaluate
from evaluation.tasks.binary.task import Binary
from tests.render.exported import shared_story
from tests.render.recipient import Recipient
from tests.render.test_totals_only import SALARIES, staff, steps


def test_an_engine_offers_the_same_lists_as_memory(with_duckdb, tmp_path):
    frame = staff(400).round({"score": 1}).assign(salary=lambda f: f.salary * (f.index % 3 - 1))
    frame.to_parquet(path := tmp_path / "staff.parquet")
    reports = (
        evaluate(path, engine=name, payoff="tp=salary", drop=Binary.slide_keys()) for name in ("memory", "duckdb")
    )
    in_memory, in_engine = (Recipient(report).data["control"]["values"] for report in reports)
    carries = ((frame.actual == 1) & (frame.salary != 0)).to_numpy()
    assert len(in_memory) > 4
    assert in_engine == in_memory
    assert steps(carries[: int(length)].sum() for length in in_engine).min() >= 5


def test_only_one_columns_groups_have_counts(with_duckdb, tmp_path):
    frame = staff(600).assign(region=lambda f: f.index % 2, team=lambda f: f.index % 3)
    frame.to_parquet(path := tmp_path / "staff.parquet")
    sheet = Recipient(evaluate(path, engine="duckdb", segment=["region", "team"], drop=Binary.slide_keys())).sheets[
        "Segments"
    ]
    assert {row["Column"] for row in sheet if row["False alarms"] is not None} == {"region"}


def test_an_engine_keeps_the_same_lists_beside_todays_rule_and_a_huge_amount(with_duckdb, tmp_path):
    frame = staff(800, rate=0.4).round({"score": 2}).assign(called=lambda f: (f.index % 4 == 0) * 1)
    frame.loc[frame.index[frame.actual == 1][100], "salary"] = 1_500_000
    frame.to_parquet(path := tmp_path / "staff.parquet")
    views = [shared_story(path, engine=name, today="called", top=400, **SALARIES).view for name in ("memory", "duckdb")]
    assert all(view.rule for view in views)
    assert views[0].counts.listed.tolist() == views[1].counts.listed.tolist()
    assert views[0].counts.levels > 5
