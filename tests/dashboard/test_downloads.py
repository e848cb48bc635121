"""What is said at a download's button, and in place of a file that cannot be made."""

import io

import pandas as pd
import pytest

from evaluation.errors import InputError
from evaluation.render.formats import Format
from tests.dashboard.driver import Visit
from tests.files import FILES


def test_with_a_volume_the_button_says_how_many_rows_the_file_holds():
    visit = Visit(FILES["good"]).open("worth")
    assert not [caption for caption in visit.app.main.caption if "action list" in caption.value]
    visit.space.set(volume=60, period="week")
    visit.run().ask("count", 12)
    assert len(pd.read_csv(io.BytesIO(visit.download("Action list")))) == 120
    said = "The action list holds 120 of your file's 600 rows. This page counts that as 12 of 60 rows per week."
    assert said in [caption.value for caption in visit.app.main.caption]


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (InputError("The engine has gone.", "Reload."), "The engine has gone. Reload."),
        (KeyError("x"), "could not make"),
    ],
)
def test_a_file_that_cannot_be_made_gets_a_plain_message_and_can_be_tried_again(error, told, monkeypatch):
    def fail(*_):
        raise error

    visit = Visit(FILES["good"]).open("present")
    with monkeypatch.context() as patch:
        patch.setattr(Format, "render", fail)
        message = visit.download("Excel")
    assert message.startswith("Nothing was downloaded.")
    assert told in message
    assert visit.download("Excel").startswith(b"PK")
