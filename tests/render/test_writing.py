"""No write destroys an input or a good file, even if it fails half way."""

import errno
import json
import os
import signal
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

from evaluation import InputError, evaluate
from evaluation.cli import main
from evaluation.engines.choosing import files_behind
from tests.features.helpers import customers
from tests.files import FILES, csv

RESAMPLE = ["resample", "people.csv", "--method", "random-under", "--out", "train.csv"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and devices")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_bytes(csv(FILES["good"]))
    Path("people.csv").write_bytes(csv(customers()))


def folder():
    return {file.name: file.read_bytes() for file in Path().iterdir() if file.is_file()}


def test_save_replaces_no_input_under_any_name(tmp_path, monkeypatch):
    frame = FILES["good"].assign(id=lambda rows: [f"C{row}" for row in rows.index])
    frame[["id", "score"]].to_excel("a.xlsx", index=False)
    frame[["id", "actual"]].to_excel("truth.xlsx", index=False)
    Path("soft.xlsx").symlink_to("a.xlsx")
    os.link("truth.xlsx", "hard.html")
    Path("elsewhere").mkdir()
    before, report = folder(), evaluate("a.xlsx", truth="truth.xlsx").at(top=10)
    monkeypatch.chdir("elsewhere")
    for name in ("a.xlsx", "truth.xlsx", "soft.xlsx", "hard.html", "elsewhere/../a.xlsx", "absent/../a.xlsx"):
        with pytest.raises(InputError, match="being read"):
            report.save(f"../{name}")
    report.save("a.xlsx")
    monkeypatch.chdir(tmp_path)
    assert folder() == before


def test_a_folder_a_glob_and_a_database_stand_for_their_files(tmp_path):
    for name in ("part.parquet", "last month.html"):
        Path(name).touch()
    assert files_behind(".") == files_behind("p*.parquet") == [tmp_path / "part.parquet"]
    assert files_behind("duckdb://my%20scores.duckdb") == [tmp_path / "my scores.duckdb"]


def test_the_logo_is_kept_and_settings_are_updated_in_place():
    Image.new("RGB", (8, 8)).save("logo.png")
    assert main(["report", "in.csv", "--logo", "logo.png", "--save-settings", "./logo.png"]) == 2
    assert Image.open("logo.png").size == (8, 8)
    assert main(["report", "in.csv", "--words", "fraud", "--save-settings", "s.json"]) == 0
    assert main(["report", "in.csv", "--settings", "s.json", "--top", "7", "--save-settings", "s.json"]) == 0
    report = evaluate("in.csv", settings="s.json")
    assert (len(report.action_list()), "transactions" in str(report)) == (7, True)


@posix_only
def test_a_replaced_file_keeps_its_link_and_privacy_and_a_pipe_stays_a_pipe():
    Path("real.csv").touch(0o600)
    Path("link.csv").symlink_to("real.csv")
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        assert main(["report", "in.csv", "--top", "5", "--action-list", "link.csv", "--save-settings", "pipe"]) == 0
        assert json.load(pipe)
    assert (Path("link.csv").is_symlink(), Path("pipe").is_fifo()) == (True, True)
    assert (len(pd.read_csv("real.csv")), Path("real.csv").stat().st_mode & 0o777) == (5, 0o600)


@posix_only
def test_a_write_that_runs_out_of_room_leaves_the_last_good_report():
    import resource

    report = evaluate("in.csv")
    report.save("report.html")
    before, limits = folder(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(InputError, match=r"No file was changed\. Free some space"):
            report.at(top=5).save("report.html")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert folder() == before


def full_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("has_old_files", [True, False])
@pytest.mark.parametrize(("mishap", "status"), [(lambda: signal.raise_signal(signal.SIGINT), 130), (full_disk, 2)])
def test_a_mishap_at_any_step_leaves_all_the_old_files(mishap, status, has_old_files, monkeypatch, capsys):
    if has_old_files:
        main(RESAMPLE)
    before, steps_left = folder(), [0]

    def counted(step):
        def run(*arguments):
            step(*arguments)
            steps_left[0] -= 1
            if not steps_left[0]:
                mishap()

        return run

    monkeypatch.setattr(os, "fsync", counted(os.fsync))
    monkeypatch.setattr(os, "replace", counted(os.replace))
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts by ignoring it
    for steps in range(1, 7 if has_old_files else 5):
        steps_left[0] = steps
        assert main([*RESAMPLE, "--seed", "1"]) == status
        (line,) = capsys.readouterr().err.splitlines()
        assert "No file was changed." in line
        assert folder() == before
    signal.signal(signal.SIGINT, usual)
