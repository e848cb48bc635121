"""Real engines. Each is skipped if it is absent, unless PLAINSCORE_NEEDS_ENGINES is set, as `.ci/engines` does."""

import importlib.util
import itertools
import os
import sys
import warnings
from urllib.parse import urlsplit

import pyarrow as pa
import pytest
from pyarrow import parquet

from evaluation.assets import ENGINE_VARIABLE, FILE_VARIABLE, TABLE_VARIABLE
from evaluation.cli import main

_NUMBERS = itertools.count()
_SQL_TYPES = {"double": "float8", "float": "float4", "int64": "int8", "bool": "bool", "date32[day]": "date"}
_HIVE_TYPES = _SQL_TYPES | {"double": "double", "float": "real", "int64": "bigint", "bool": "boolean"}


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


def _hive_type(kind):
    if pa.types.is_decimal(kind):
        return f"decimal({kind.precision}, {kind.scale})"
    if pa.types.is_list(kind):
        return f"array({_hive_type(kind.value_type)})"
    return "timestamp(6)" if pa.types.is_timestamp(kind) else _HIVE_TYPES.get(str(kind), "varchar")


@pytest.fixture
def trino_url():
    require("ibis", "trino", variable="PLAINSCORE_TEST_TRINO")
    return os.environ["PLAINSCORE_TEST_TRINO"]


@pytest.fixture
def trino(trino_url, tmp_path):
    """A Hive table of Parquet files, behind a view, as Hive allows fewer names."""
    from trino import dbapi

    schema, server = f"test_{os.getpid()}_{next(_NUMBERS)}", urlsplit(trino_url)
    cursor = dbapi.connect(server.hostname, server.port, "tester", catalog="hive", schema=schema).cursor()

    def store(table):
        name, keys = f"scores{next(_NUMBERS)}", [f"c{n}" for n in range(table.num_columns)]
        (tmp_path / name).mkdir()
        parquet.write_table(table.rename_columns(keys), tmp_path / name / "a.parquet", use_dictionary=False)
        columns = ", ".join(f"{key} {_hive_type(kind)}" for key, kind in zip(keys, table.schema.types, strict=True))
        where = f"external_location = '{(tmp_path / name).as_uri()}', format = 'PARQUET'"
        cursor.execute(f"CREATE TABLE {name}_files ({columns}) WITH ({where})").fetchall()
        headings = [heading.replace('"', '""') for heading in table.column_names]
        named = ", ".join(f'{key} AS "{heading}"' for key, heading in zip(keys, headings, strict=True))
        cursor.execute(f"CREATE VIEW {name} AS SELECT {named} FROM {name}_files").fetchall()
        return {"data": trino_url, "table": f"hive.{schema}.{name}"}

    cursor.execute(f"CREATE SCHEMA {schema}").fetchall()
    store.spelled = str.lower
    return store


@pytest.fixture(params=["duckdb", "postgres", "spark", "trino"])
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
