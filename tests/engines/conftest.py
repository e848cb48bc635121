"""Real engines. Each is skipped if it is absent, unless PLAINSCORE_NEEDS_ENGINES is set, as `.ci/engines` does."""

import importlib.util
import itertools
import os
import sys
import warnings

import pyarrow as pa
import pytest
from pyarrow import parquet

from evaluation.assets import ENGINE_VARIABLE, FILE_VARIABLE, TABLE_VARIABLE
from evaluation.cli import main

_NUMBERS = itertools.count()
_SQL_TYPES = {"double": "float8", "float": "float4", "int64": "int8", "bool": "bool", "date32[day]": "date"}


def require(*modules, variable=None):
    missing = [module for module in modules if importlib.util.find_spec(module) is None]
    missing += [variable] if variable and not os.environ.get(variable) else []
    if missing:
        (pytest.fail if os.environ.get("PLAINSCORE_NEEDS_ENGINES") else pytest.skip)(f"needs {', '.join(missing)}")


def _sql_type(kind):
    if pa.types.is_decimal(kind):
        return f"numeric({kind.precision}, {kind.scale})" if kind.scale < 10 else "numeric"
    return "timestamp" if pa.types.is_timestamp(kind) else _SQL_TYPES.get(str(kind), "text")


@pytest.fixture
def with_duckdb():
    require("ibis", "duckdb")


@pytest.fixture
def duckdb(with_duckdb, tmp_path):
    """Like the other two, it takes an Arrow table and gives the arguments for `evaluate`."""

    def store(table):
        folder = tmp_path / f"scores{next(_NUMBERS)}"
        folder.mkdir()
        half = len(table) // 2
        parquet.write_table(table[:half], folder / "a.parquet")
        parquet.write_table(table[half:], folder / "b.parquet")
        return {"data": folder}

    return store


@pytest.fixture
def postgres_url():
    require("ibis", "psycopg", variable="PLAINSCORE_TEST_POSTGRES")
    return os.environ["PLAINSCORE_TEST_POSTGRES"]


@pytest.fixture
def postgres(postgres_url):
    import psycopg

    schema = f"test_{os.getpid()}_{next(_NUMBERS)}"

    def store(table):
        name = f"{schema}.scores{next(_NUMBERS)}"
        kinds = list(map(_sql_type, table.schema.types))
        headings = [heading.replace('"', '""') for heading in table.column_names]
        columns = ", ".join(f'"{heading}" {kind}' for heading, kind in zip(headings, kinds, strict=True))
        connection.execute(f"CREATE TABLE {name} ({columns})")
        with connection.cursor().copy(f"COPY {name} FROM STDIN") as copy:
            for row in zip(*table.to_pydict().values(), strict=True):
                copy.write_row(row)
        connection.execute(f"ANALYZE {name}")
        return {"data": postgres_url, "table": name}

    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield store
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(scope="session")
def spark_session(tmp_path_factory):
    require("ibis", "pyspark")
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about pandas 3, which no query here goes through
        session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


@pytest.fixture
def spark(spark_session, tmp_path):
    def store(table):
        file = tmp_path / f"scores{next(_NUMBERS)}.parquet"
        parquet.write_table(table.rename_columns([f"c{n}" for n in range(table.num_columns)]), file)
        return {"data": spark_session.read.parquet(str(file)).toDF(*table.column_names)}

    return store


@pytest.fixture(params=["duckdb", "postgres", "spark"])
def any_engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def serve(monkeypatch):
    """Runs the command up to the start of the server, so that the next `Visit` opens on the table."""
    for name in (FILE_VARIABLE, TABLE_VARIABLE, ENGINE_VARIABLE):
        monkeypatch.setenv(name, "")
    monkeypatch.setattr("streamlit.web.cli.main", lambda _: sys.exit(0))  # the real one never returns either

    def launch(data, table):
        with pytest.raises(SystemExit, match=r"^0$"):
            main(["serve", data, "--table", table])

    return launch


@pytest.fixture
def small_sample(monkeypatch):
    monkeypatch.setattr("evaluation.engines.engine.SAMPLE_ROWS", 400)


@pytest.fixture
def pooled(with_duckdb, monkeypatch):
    monkeypatch.setattr("evaluation.engines.levels.MOST_LEVELS", 100)
