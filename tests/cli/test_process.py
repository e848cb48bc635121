"""A command that is stopped, or cannot print, says so in one line."""

import io
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from evaluation.assets import ROOT
from evaluation.cli import main
from tests.features.helpers import customers
from tests.files import FILES, csv
from tests.server import fetch, serving

RESAMPLE = ["resample", "people.csv", "--method", "random-under", "--out", "train.csv"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and devices")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_bytes(csv(FILES["good"]))
    Path("people.csv").write_bytes(csv(customers()))


def python(program, *arguments, environment=None, **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | (environment or {})
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-c", program, *arguments], env=environment, check=False, **options)


@pytest.mark.parametrize("arguments", [[], ["serve"]])
def test_stopping_the_dashboard_says_nothing_of_files(arguments, monkeypatch, capsys):
    monkeypatch.setattr("streamlit.web.cli.main", lambda _: signal.default_int_handler(signal.SIGINT, None))
    assert main(arguments) == 130
    assert capsys.readouterr().err == "plainscore: Stopped.\n"


def test_a_stop_after_writing_does_not_deny_it(monkeypatch, capsys):
    class Interrupted(io.StringIO):
        def write(self, _):
            raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stdout", Interrupted())
    assert main(RESAMPLE) == 130
    assert capsys.readouterr().err == "plainscore: Stopped. Its files were written in full.\n"
    assert len(pd.read_csv("train-untouched.csv")) == 150


def test_ctrl_c_while_the_libraries_load_prints_one_line():
    program = """if True:
        import runpy, signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(lambda event, on: event == "import" and on[0] == "numpy" and signal.raise_signal(2))
        runpy.run_module("evaluation", run_name="__main__")"""
    done = python(program, "report", "in.csv", text=True)
    assert (done.returncode, done.stderr) == (130, "plainscore: Stopped. No file was changed.\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_printing_to_a_full_disk_prints_one_line():
    with Path("/dev/full").open("w") as full:
        done = python("import evaluation.__main__", "profile", "in.csv", stdout=full, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "no space left" in line) == (2, True)


@pytest.mark.parametrize(("is_terminal", "encoding", "sign"), [(False, "utf-8", "−"), (True, "cp1252", "-")])
def test_a_legacy_encoding_keeps_the_minus_sign(is_terminal, encoding, sign, monkeypatch):
    class Screen(io.BytesIO):
        def isatty(self):
            return is_terminal

    Path("in.csv").write_text("change\n-99\n1\n2\n")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(screen := Screen(), "cp1252"))
    main(["profile", "in.csv"])
    assert f" {sign}99 " in screen.getvalue().decode(encoding)


@posix_only
def test_sigterm_to_the_launcher_stops_the_server(tmp_path):
    # A checkout whose libraries are installed already.
    for name in ("scripts", ".venv/bin"):
        Path(name).mkdir(parents=True)
    shutil.copy(ROOT / "scripts/run.py", "scripts")
    Path("evaluation").symlink_to(ROOT / "evaluation")
    Path(".venv/installed-requirements.txt").touch()
    Path(".venv/bin/python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    Path(".venv/bin/python").chmod(0o755)
    with serving([sys.executable, "scripts/run.py", "serve"], tmp_path) as url:
        assert fetch(f"{url}/_stcore/health").status == 200
    with pytest.raises(OSError, match="refused"):
        fetch(f"{url}/_stcore/health")
