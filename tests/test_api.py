import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from evaluation import InputError, evaluate
from tests.files import FILES


def test_the_api_takes_a_frame_and_moves_the_cut_off_without_changing_either():
    frame = FILES["rich"].copy()
    result = evaluate(frame, top=100)
    assert result.at(top="20%").confusion["tp"] == frame.nlargest(300, "score").actual.sum()
    assert result.confusion["tp"] == frame.nlargest(100, "score").actual.sum()
    assert result.models["score_rival"].metrics["auc"] == pytest.approx(roc_auc_score(frame.actual, frame.score_rival))
    assert result.deciles.positives.sum() == pytest.approx(frame.actual.sum())
    pd.testing.assert_frame_equal(frame, FILES["rich"])
    with pytest.raises(InputError, match="missing"):
        evaluate(frame, actual="missing")
