import numpy as np
import pytest

from evaluation.stats.counts import count


@pytest.mark.parametrize("is_weighted", [False, True])
def test_a_few_lengths_in_a_long_table_are_found_as_a_search_of_it_all_finds_them(is_weighted):
    rng = np.random.default_rng(0)
    counts = count(rng.random(20_000) < 0.2, rng.random(20_000).round(5), rng.random(20_000) if is_weighted else None)
    lengths = np.array([0, 0.5, 1, 777, counts.total / 3, counts.total, 1e9])
    found = counts.positions_within(lengths)
    assert "listed" not in vars(counts)
    assert found.tolist() == [np.count_nonzero(counts.listed <= length * (1 + 1e-12)) - 1 for length in lengths]
