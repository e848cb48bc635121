import numpy as np

from benchmarks.groups import yes_no
from evaluation import evaluate
from tests.engines.tables import assert_close


def test_an_engine_names_folds_and_sets_aside_the_same_groups(tmp_path, with_duckdb):
    frame = yes_no(np.random.default_rng(5), 2000, shift=-2, weighted=True)[["region", "actual", "score", "weight"]]
    frame = frame.assign(city=frame.region + np.resize(["1", "2"], len(frame)), lost=frame.actual * 40 * frame.weight)
    frame.to_parquet(path := tmp_path / "predictions.parquet")
    options = {"segment": ["city", "region", "lost"], "actual": "actual", "score": "score"}
    found, expected = (evaluate(path, **options, **how).to_dict()["models"][0] for how in ({"engine": "duckdb"}, {}))
    assert_close(found["segments"], expected["segments"])
    assert {each["group"]: each["explained_by"] for each in found["segments"] if each["fault"]} == {
        "south": None,
        "south1": "region",
        "south2": "region",
    }
    assert found["columns_from_outcome"] == ["lost"]
