import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from evaluation import evaluate
from tests.engines.tables import assert_close
from tests.people_files import all_but, applicants, finding
from tests.render.recipient import Recipient


def people(rows):
    rng, frame = np.random.default_rng(2), applicants(rows)
    born = pd.Timestamp("1940-01-01") + pd.to_timedelta(rng.integers(0, 23_000, rows), "D")
    return frame.assign(
        sex=frame.sex.mask(frame.index % 7 == 0, frame.sex.str[0].str.upper()).mask(frame.index % 31 == 0),
        age=pd.Series(rng.uniform(18, 80, rows)).mask(frame.index % 13 == 0),
        birth_date=born.date,
        dob=pd.Series(born.strftime("%d/%m/%y")).mask(frame.index % 11 == 0, "unknown"),
        born=born.strftime("%d %b %Y"),
    )


def test_an_engine_compares_the_same_groups_unasked(any_engine):
    frame = people(6000)  # with more ages and birth dates than an engine would list
    found, expected = (
        evaluate(**data, threshold=0.3) for data in (any_engine(pa.Table.from_pandas(frame)), {"data": frame})
    )
    assert set(found.gaps.column) == {"sex", "age", "birth_date", "dob", "born"}
    assert_close(found.to_dict()["models"][0]["gaps"], expected.to_dict()["models"][0]["gaps"])
    assert finding(found) == finding(expected) is not None


def test_pooled_scores_give_exact_rates_and_a_report_rounds_those_it_cannot_check(duckdb, pooled):
    frame = people(12_000)[["age", "sex", "score", "actual"]]
    report = evaluate(**duckdb(pa.Table.from_pandas(frame)), threshold=0.3, drop=all_but())
    listed, rows = frame.score >= 0.3, Recipient(report).sheets["Gaps"]
    share = listed[frame.age.between(25, 35, "left")].mean()
    assert report.gaps.set_index("group")["listed.rate"]["25 to 34"] == pytest.approx(share)
    shown = {row["Group"]: row["On the list"] for row in rows}
    assert shown["female"] == round(listed[frame.sex.isin(["female", "F"])].mean(), 2)
    assert shown["25 to 34"] == pytest.approx(share)  # only the first column's counts can be checked
