"""A cell with both classes' probabilities does not say which is which, unless the classes are a no and a yes."""

import numpy as np
import pandas as pd

from tests.dashboard.driver import Visit

CHANCES = np.random.default_rng(0).random(200).round(3)
IS_SECOND = np.random.default_rng(1).random(200) < CHANCES / 2


def with_pairs(first, second):
    cells = [f"[{1 - chance:.3f},{chance:.3f}]" for chance in CHANCES]
    return pd.DataFrame({"actual": np.where(IS_SECOND, second, first), "probability": cells})


def test_the_order_of_the_two_numbers_can_be_confirmed_on_start():
    visit = Visit(with_pairs("cat", "dog"))
    assert "Warning" in visit.text
    assert visit.space.view.worries
    while visit.space.loaded.guesses:
        visit.click("Yes, that is right")
    assert not visit.space.view.worries
    assert "Warning" not in visit.text
    assert 'The second was taken for "dog"' in visit.text
    assert visit.space.view.model.judged.scores.tolist() == CHANCES.tolist()


def test_a_no_and_a_yes_leave_nothing_to_confirm():
    loaded = Visit(with_pairs("no", "yes")).space.loaded
    assert (loaded.guesses, loaded.predictions.findings) == ([], ())
