import re

import pytest

from evaluation.document.blocks import SLIDER
from evaluation.render.html.live import Panel
from tests.files import FILES, view_of
from tests.loan_files import LENDING, applicants
from tests.task_files import TASK_FILES

VIEWS = {
    "good": (FILES["good"], {}, "share"),
    "rare": (FILES["rare"], {}, "share"),
    "lender": (applicants(), LENDING, "rest_share"),
    "classes": (TASK_FILES["classes"][1], {}, "share"),
    "amounts": (TASK_FILES["amounts"][1], {}, "tolerance"),
    "rankings": (TASK_FILES["rankings"][1], {}, "k"),
}


@pytest.mark.parametrize("name", VIEWS)
def test_a_thumb_over_a_tick_reads_what_the_tick_says(name):
    frame, options, box = VIEWS[name]
    panel = Panel.live(view_of(frame, **options))
    panel.add(SLIDER)
    ticks = re.findall(r'<span style="--place:([\d.]+)">([\d.,]+)(%?)<', panel.pieces[0])
    readings = panel.control["boxes"][box]
    assert len(ticks) >= 4
    for place, label, unit in ticks:
        under_the_thumb = readings[round(float(place) * (len(readings) - 1))]
        assert float(under_the_thumb) == pytest.approx(float(label.replace(",", "")), rel=0.045)
        assert (unit == "%") == ("share" in box)
