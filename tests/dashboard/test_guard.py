import tomllib

import pytest

from evaluation.assets import ROOT
from evaluation.dashboard.guard import Guard
from evaluation.document.palette import COLOURS
from evaluation.tables import MAX_BYTES


def reaches_streamlit(headers):
    """Streamlit is a mock here, so nothing is looked up or contacted whatever the answer."""
    reached = []

    async def streamlit(*_):
        reached.append(True)

    async def send(_):
        pass

    scope = {"type": "websocket", "headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
    call = Guard(streamlit)(scope, None, send)
    with pytest.raises(StopIteration):
        call.send(None)
    return bool(reached)


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://localhost:8501", True),
        ("http://localhost:9999", False),
        ("https://other.invalid", False),
        ("http://[", False),
    ],
)
def test_only_the_apps_own_page_may_connect(origin, allowed):
    assert reaches_streamlit({"host": "localhost:8501", "origin": origin}) == allowed


def test_the_shipped_settings_are_private_and_agree_with_the_code():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["browser"]["gatherUsageStats"] is False
    assert config["client"]["showErrorDetails"] == "none"
    assert config["server"]["maxUploadSize"] * 1024**2 == MAX_BYTES
    assert config["theme"]["textColor"] == COLOURS["ink"]
