"""An engine gives each fold the figures that memory does."""

import numpy as np

from tests.engines.tables import same_as_memory
from tests.files import FILES


def test_folds_within_repeats(any_engine):
    frame = FILES["good"][:480]
    rows = np.arange(len(frame))
    report = same_as_memory(any_engine, frame.assign(fold=rows % 4, repeat=rows // 240))
    assert len(report.folds) == 8
