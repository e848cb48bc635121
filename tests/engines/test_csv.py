"""In DuckDB, a CSV file as people save it gives the report that memory gives, or a refusal that names the cause."""

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from tests.engines.tables import assert_same, plain

pytestmark = pytest.mark.usefixtures("with_duckdb")
FRAME = pd.DataFrame(plain(digits=3, town=["Köln", "Zürich; Nord"] * 1_500))
GERMAN = FRAME.to_csv(index=False, sep=";", decimal=",", lineterminator="\n")
HEADINGS, ROWS = GERMAN.split("\n", 1)
READ = {
    "from Excel": f"\ufeffScores for May;;\n;;\n{GERMAN};;\n;;\n".replace("\n", "\r\n"),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "spaces after commas": FRAME.to_csv(index=False).replace(",", ", "),
}
REFUSED = {
    "is not in UTF-8, which DuckDB needs": GERMAN.encode("cp1252"),
    "has no headings": ROWS.encode(),
    "line 3002 has more or fewer cells": f"{GERMAN}Exported on Monday\n".encode(),
    "a line has too few or too many cells": f"{HEADINGS}\n1;0,5\n{ROWS}".encode(),
    "line 90002 is not in UTF-8": (GERMAN + ROWS * 29).encode() + "1;0,5;Köln\n".encode("cp1252"),
}


@pytest.mark.parametrize("style", [{}, {"sep": ";", "decimal": ","}])
def test_files_by_glob(tmp_path, style):
    frame = pd.DataFrame(plain(digits=3)).replace({"score": {0.1: np.nan}})
    frame.to_csv(tmp_path / "all.csv", index=False, **style)
    frame[:900].to_csv(tmp_path / "part[1].csv", index=False, **style)
    frame[900:][["score", "actual"]].to_csv(tmp_path / "part2.csv", index=False, **style)
    assert_same(evaluate(tmp_path / "part*.csv"), evaluate(tmp_path / "all.csv"))


@pytest.mark.parametrize("style", READ)
def test_styles_that_are_read(tmp_path, style):
    (file := tmp_path / "scores.csv").write_bytes(READ[style].encode())
    assert_same(evaluate(file, engine="duckdb", segment="town"), evaluate(file, segment="town"))


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(tmp_path, cause):
    (file := tmp_path / "scores.csv").write_bytes(REFUSED[cause])
    with pytest.raises(InputError, match=cause):
        evaluate(file, engine="duckdb")
