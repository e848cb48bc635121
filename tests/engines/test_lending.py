import pandas as pd
import pyarrow as pa
import pytest

from evaluation import evaluate

from ..loan_files import LENDING, MARGINS, applicants, as_a_lender_sees


@pytest.mark.parametrize("hidden", [False, True])
def test_an_engine_gives_the_same_swaps_bands_and_bounds(any_engine, hidden):
    frame = as_a_lender_sees(applicants(declined=0.1)) if hidden else applicants()
    options = {"payoff": MARGINS, "threshold": 570, "segment": "", **LENDING}
    counted, in_memory = (evaluate(**data, **options) for data in (any_engine(pa.table(frame)), {"data": frame}))
    pd.testing.assert_frame_equal(counted.bands, in_memory.bands)
    pd.testing.assert_frame_equal(*(pd.json_normalize(each.today) for each in (counted, in_memory)))
    assert (counted.unseen is not None) == hidden
    for key, value in (in_memory.unseen or {}).items():
        assert counted.unseen[key] == pytest.approx(value)
    assert counted.decision["reasons"] == in_memory.decision["reasons"]
    assert counted.export(".xlsx")
