"""Pages and exports show the whole table's counts, own up to a sample, and hold no credentials."""

import io
import os
import zipfile
from urllib.parse import urlsplit

import numpy as np
import pyarrow as pa

from evaluation.assets import FILE_VARIABLE
from evaluation.cli import main
from evaluation.dashboard.navigation import pages_for
from tests.dashboard.driver import Visit
from tests.engines.tables import plain


def scored():
    columns = plain(age=np.arange(3_000) % 60)
    columns["score"][:7] = np.nan
    return pa.table(columns | {"score_b": columns["score"].round(1)})


def test_every_page_of_a_served_table(postgres, small_sample, serve, capfd):
    serve(**postgres(scored()))
    visit = Visit()
    visit.space.set(action_cost=8, case_value="age", changed_share=0.5, segment=["age"])
    visit.space.analyst_view = True
    shown = {}
    for page in pages_for(visit.space):
        if page.applies:
            visit.open(page.key)
            assert not visit.app.error, page.key
            shown[page.key] = " ".join(
                [visit.text, *(each.value for each in [*visit.app.info, *visit.app.sidebar.html])]
            )

    assert {"summary", "worth", "trust", "compare", "present"} <= shown.keys()
    assert "of 3,000" in shown["start"]
    assert "7 left out" in shown["start"]
    assert "2,993" in shown["compare"]
    assert all("random sample" in shown[page] for page in ("your_data", "rare_outcomes"))
    everything = " ".join([*shown.values(), visit.space.settings_file().decode(), *capfd.readouterr()])
    assert urlsplit(os.environ[FILE_VARIABLE]).password not in everything


def test_every_export_from_a_connection(postgres, small_sample, tmp_path, capfd):
    place = postgres(scored())
    outputs = [f"--out={tmp_path}/report{ending}" for ending in (".html", ".pptx", ".xlsx")]
    outputs += ["--slides=all", f"--action-list={tmp_path}/list.csv", f"--save-settings={tmp_path}/settings.json"]
    money = ["--action-cost=8", "--case-value=age", "--changed-share=0.5"]
    assert main(["report", place["data"], "--table", place["table"], "--json", *money, *outputs]) == 0

    contents = {"terminal": "".join(capfd.readouterr()).encode()}
    for file in tmp_path.iterdir():
        contents[file.name] = file.read_bytes()
        if zipfile.is_zipfile(file):
            archive = zipfile.ZipFile(io.BytesIO(contents[file.name]))
            contents[file.name] = b"".join(map(archive.read, archive.namelist()))
    assert len(contents) == 6
    for name in ("report.html", "report.pptx", "report.xlsx"):
        assert b"2,993 judged" in contents[name], name
    assert b"from a sample of" in contents["report.pptx"]
    assert not any(urlsplit(place["data"]).password.encode() in content for content in contents.values())
