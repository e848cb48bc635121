"""Choosing an engine, what is refused, and that a connection's password is never repeated."""

import os
import socket
import subprocess
import sys
import traceback
from urllib.parse import quote, urlsplit

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from evaluation import InputError, evaluate
from evaluation.assets import ROOT
from evaluation.cli import main
from evaluation.engines import choosing
from tests.engines.tables import assert_same, in_memory, plain

URL = "postgresql://ann:s3cret@127.0.0.1/db"


def test_importing_plainscore_imports_no_engine():
    program = "import sys, evaluation.cli.commands; print({'ibis', 'duckdb', 'pyspark'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "set()\n"


def test_a_missing_engine_is_named_with_its_install_command(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "ibis", None)
    monkeypatch.delitem(sys.modules, "evaluation.engines.files", raising=False)
    with pytest.raises(InputError, match=r'pip install "\.\[duckdb\]"'):
        evaluate(tmp_path)


@pytest.mark.parametrize(
    "arguments",
    [
        [URL],
        ["report", URL],
        ["serve", URL],
        ["profile", URL],
        ["report", "x", URL],
        ["report", "x", f"--settings={URL}"],
    ],
)
def test_a_url_in_the_wrong_place_is_not_repeated(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        sys.exit(main(arguments))
    assert "s3cret" not in "".join(capsys.readouterr())


@pytest.mark.parametrize("fault", ["password", "table", "option"])
def test_a_failed_connection_tells_no_secret(postgres_url, fault):
    password = urlsplit(postgres_url).password
    url = {"password": postgres_url.replace(password, f"{password}x"), "option": f"{postgres_url}?{password}=1"}
    with pytest.raises(InputError, match="connection") as caught:
        evaluate(url.get(fault, postgres_url), table="absent")
    assert password not in "".join(traceback.format_exception(caught.value))
    assert caught.value.__context__ is None


def test_a_login_with_signs_in_it_and_a_named_driver(postgres, postgres_url):
    import psycopg

    table, user = pa.table(plain()), f"ann@{os.getpid()}"
    place = postgres(table)
    url = f"postgresql+psycopg2://{quote(user)}:a+b%2Fc@{postgres_url.rpartition('@')[2]}"
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute(f"""CREATE USER "{user}" PASSWORD 'a+b/c' IN ROLE pg_read_all_data""")
        try:
            assert_same(evaluate(url, table=place["table"]), in_memory(table))
        finally:
            connection.execute(f'DROP USER "{user}"')


def test_a_duckdb_url(with_duckdb, tmp_path, monkeypatch):
    import duckdb

    table = pa.table(plain())
    with duckdb.connect(tmp_path / "my scores.duckdb") as connection:
        connection.from_arrow(table).create("scores")
    monkeypatch.chdir(tmp_path)
    for url in ("duckdb://my scores.duckdb", f"duckdb://{tmp_path}/my%20scores.duckdb"):
        assert_same(evaluate(url, table="scores"), in_memory(table))
    with pytest.raises(InputError, match="DuckDB database could not be opened"):
        evaluate("duckdb://absent.duckdb", table="scores")
    assert [file.name for file in tmp_path.iterdir()] == ["my scores.duckdb"]


def test_a_server_that_is_told_to_stop_removes_its_copy_of_the_rows(with_duckdb, tmp_path):
    pd.DataFrame(plain()).to_csv(tmp_path / "part1.csv", index=False)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Without the collector, the copy made to check the files lasts as long as a visitor's would.
    program = "import gc, evaluation.cli; gc.disable(); evaluation.cli.main()"
    command = [sys.executable, "-uc", program, "serve", f"{tmp_path}/*.csv", f"--port={port}"]
    settings = os.environ | {"TMPDIR": str(tmp_path), "STREAMLIT_SERVER_HEADLESS": "true"}
    with subprocess.Popen(command, cwd=ROOT, env=settings, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any(f":{port}" in line for line in server.stdout)
            assert list(tmp_path.glob("plainscore-*"))
        finally:
            server.terminate()
            server.communicate()
    assert not list(tmp_path.glob("plainscore-*"))


def test_a_file_past_the_limit_goes_to_an_offline_duckdb(with_duckdb, tmp_path, monkeypatch):
    pd.DataFrame(plain()).to_parquet(tmp_path / "big.parquet")
    monkeypatch.setattr("evaluation.tables.limits.MAX_BYTES", 1_000)
    settings = evaluate(tmp_path / "big.parquet")._view.predictions.table.engine.source.get_backend().settings
    assert settings["autoinstall_known_extensions"] == "false"
    assert settings["autoload_known_extensions"] == "false"
    with pytest.raises(InputError, match="larger than the limit"):
        evaluate(tmp_path / "big.parquet", engine="memory")


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"actual": np.arange(3_000) / 7, "predicted": np.arange(3_000) / 6}, {}, "only yes/no"),
        (plain(), {"truth": pd.DataFrame({"id": [1], "actual": [1]})}, "second file"),
        (plain(amount=[None] + [1.0] * 2_999), {"payoff": {"tp": "amount", "fp": "amount"}}, "amount on 1 row"),
        (plain(score=[f"{n / 30:.2f}%" for n in range(3_000)]), {}, "cannot read as numbers"),
    ],
)
def test_refusals(duckdb, small_sample, columns, options, message):
    with pytest.raises(InputError, match=message):
        evaluate(**duckdb(pa.table(columns)), **options)


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
@pytest.mark.parametrize("weight", [-1.0, 1e-31, 1e308, np.inf])
def test_unusable_weights_that_the_sample_lacks(engine, request, small_sample, weight):
    table = pa.table(plain(20_000, actual=[1, 0, 0, 0] * 5_000, w=[1.0, 2.0] * 9_999 + [weight] * 2))
    place = request.getfixturevalue(engine)(table)
    with pytest.raises(InputError, match=r"(negative|to calculate with) on 2 rows"):
        evaluate(**place, weight="w")


def test_a_table_that_changes_between_queries_is_refused(duckdb):
    place = duckdb(pa.table(plain(shop=["a", "b"] * 1_500)))
    report = evaluate(**place)
    pd.DataFrame(plain(10, shop=["a"] * 10)).to_parquet(place["data"] / "b.parquet")
    with pytest.raises(InputError, match="changed"):
        report.at(segment="shop")


def test_trino_takes_the_catalog_and_the_schema_from_the_url_or_the_name(trino):
    table = pa.table(plain())
    url, (catalog, schema, name) = (place := trino(table))["data"], place["table"].split(".")
    for path, given in ((f"/{catalog}/{schema}", name.upper()), (f"/{catalog}", f"{schema}.{name}")):
        assert_same(evaluate(url + path, table=given), in_memory(table))
    with pytest.raises(InputError, match=r"catalog\.schema\.table"):
        evaluate(url, table=name)


def test_a_password_goes_to_trino_only_over_tls(trino):
    place = trino(pa.table(plain()))
    url = place["data"].replace("@", ":s3cret@") + "?http_scheme=http"
    with pytest.raises(InputError, match="could not be made") as caught:
        evaluate(url, table=place["table"])
    assert "s3cret" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(("limit", "is_too_long"), [(20_000, False), (19_999, True)])
def test_a_csv_file_goes_to_duckdb_by_its_true_length(tmp_path, monkeypatch, limit, is_too_long):
    pd.DataFrame(plain(20_000, note=[""] * 10_000 + ["longer lines come later"] * 10_000)).to_csv(tmp_path / "a.csv")
    monkeypatch.setattr("evaluation.tables.limits.MAX_ROWS", limit)
    assert choosing._is_beyond_memory(tmp_path / "a.csv") is is_too_long
