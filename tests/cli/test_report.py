import json
import subprocess
import sys

import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.assets import ROOT
from evaluation.cli import main
from tests.files import FILES


@pytest.fixture
def report(tmp_path, capsys):
    def run(frame, *options):
        frame.to_csv(tmp_path / "file.csv", index=False)
        status = main(["report", str(tmp_path / "file.csv"), *map(str, options)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("name", FILES)
def test_the_json_is_strict_and_is_what_the_api_gives(name, report):
    status, out, _ = report(FILES[name], "--json", "--payoff", "tp=40,fp=-10")
    assert status == 0
    assert json.loads(out, parse_constant=pytest.fail) == evaluate(FILES[name], payoff={"tp": 40, "fp": -10}).to_dict()


def test_a_payoff_can_be_given_cell_by_cell(report):
    together = report(FILES["good"], "--json", "--payoff", "tp=40,fp=-10")
    assert report(FILES["good"], "--json", "--payoff", "tp=40", "--payoff", "fp=-10") == together


def test_the_text_uses_the_audiences_words(report):
    words = "--words", "fraud", "--action", "block", "--list-is", "picked"
    assert "How many transactions should we block?" in report(FILES["good"], *words)[1]
    _, out, _ = report(FILES["tiny"], *words, "--top", "2")
    assert "Of the 2 transactions on the list, 1 was fraudulent (50%) and 1 is a false alarm." in out


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--top 0.1", "Write 10% for a share"),
        ("--top many", "not a number"),
        ("--top 120%", "not a possible share"),
        ("--top 5 --threshold 0.5", "both threshold and top"),
        ("--threshold nan", "not a usable number"),
        ("--payoff tp=1,hit=2", "--payoff"),
        ("--payoff tp=inf", "--payoff"),
        ("--payoff tp=nothing", "nothing"),
        ("--action-cost 5 --case-value 60", "--changed-share"),
        ("--action-cost 5 --case-value 60 --changed-share 50", "--changed-share"),
        ("--budget 100", "--action-cost"),
        ("--base-rate 2", "--base-rate"),
        ("--segment nowhere", "nowhere"),
        ("--words pirates", "sales-leads"),
        ("--model nobody", "Choices: score"),
    ],
)
def test_bad_options_exit_2_with_the_cause(options, says, report):
    status, out, err = report(FILES["good"], *options.split())
    assert (status, out) == (2, "")
    assert says in err


def test_the_action_list_is_ranked_keeps_ids_and_defuses_formulas(report, tmp_path):
    frame = pd.DataFrame({"actual": [0, 1, 1, 0], "score": [0.2, 0.9, 0.5, 0.5], "id": ["007", "008", "009", "010"]})
    report(frame.assign(note=["a", "=1+1", "-5", "@x"]), "--top", 3, "--action-list", tmp_path / "list.csv")
    written = pd.read_csv(tmp_path / "list.csv", dtype=str)
    assert written[["rank", "id", "note"]].to_numpy().tolist() == [
        ["1", "008", "'=1+1"],
        ["2", "009", "-5"],
        ["2", "010", "'@x"],
    ]


def test_the_input_is_never_overwritten(report, tmp_path):
    status, _, err = report(FILES["good"], "--action-list", tmp_path / "file.csv")
    assert (status, len(pd.read_csv(tmp_path / "file.csv"))) == (2, 600)
    assert "is the file being read" in err


def test_a_label_cannot_send_codes_to_the_terminal(report):
    _, out, _ = report(FILES["good"], "--rows", "\x1b[31mcustomers")
    assert "customers" in out
    assert "\x1b" not in out


def test_a_report_does_not_load_the_heavy_libraries():
    heavy = {"streamlit", "plotly", "sklearn", "scipy", "matplotlib", "pptx", "xlsxwriter", "typst"}
    program = f"import sys, evaluation.cli.commands; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == ""
