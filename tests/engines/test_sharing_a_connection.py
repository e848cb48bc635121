"""A dashboard's one connection outlives a server's restart, and serves visitors who arrive together."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pyarrow as pa
import pytest

from evaluation import InputError, evaluate
from evaluation.dashboard import session
from evaluation.dashboard.workspace import Workspace
from evaluation.engines import Engine
from tests.dashboard.driver import Visit
from tests.engines.tables import assert_same, in_memory, plain

TABLE = pa.table(plain(shop=["a", "b"] * 1_500))


@pytest.fixture
def place(postgres):
    """Its connections have a name, by which `outage` finds them."""
    stored = postgres(TABLE)
    return stored | {"data": f"{stored['data']}?application_name={stored['table']}"}


@pytest.fixture
def outage(place, postgres_url, monkeypatch):
    import psycopg

    def refuse(*_, **__):
        raise psycopg.OperationalError(f"no answer from {postgres_url}")

    @contextmanager
    def down():
        with psycopg.connect(postgres_url) as connection:
            ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = %s"
            connection.execute(ending, [place["table"]])
        with monkeypatch.context() as patch:
            patch.setattr(psycopg, "connect", refuse)
            yield

    return down


def test_a_lost_connection_is_named_and_then_made_again(place, outage):
    report = evaluate(**place)
    with outage(), pytest.raises(InputError, match="connection to PostgreSQL was lost") as caught:
        report.at(segment="shop")
    assert caught.value.__context__ is None
    assert_same(report.at(segment="shop"), in_memory(TABLE, segment="shop"))


def test_a_query_that_the_server_cancels_is_not_sent_again(place, postgres_url, monkeypatch):
    import psycopg

    table, view = place["table"], f"{place['table']}_view"
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute(f"CREATE VIEW {view} AS TABLE {table}")
        report = evaluate(place["data"], table=view)
        cancelled = f"SELECT * FROM {table} WHERE pg_cancel_backend(pg_backend_pid())"
        connection.execute(f"CREATE OR REPLACE VIEW {view} AS {cancelled}")
    sent, run = [], Engine._run
    monkeypatch.setattr(Engine, "_run", lambda *given: sent.append(given) or run(*given))
    with pytest.raises(InputError, match="QueryCanceled"):
        report.at(segment="shop")
    assert len(sent) == 1


@pytest.mark.parametrize("was_open", [False, True])
def test_a_reload_tries_again_after_an_outage(place, outage, serve, monkeypatch, was_open):
    serve(**place)
    if was_open:
        session._launched(place["data"], place["table"], None)
    with outage():
        first = Visit()
    assert "connection" in first.text
    assert first.space.view is None
    monkeypatch.setattr(session.VISITORS, "resume", lambda *_: first.space.copy())
    assert Visit().space.view.counts.row_count == 3_000


def test_visitors_who_arrive_together_share_the_counting(place, serve, monkeypatch):
    serve(**place)
    sent, run = [], Engine._run
    monkeypatch.setattr(Engine, "_run", lambda engine, query: sent.append(query.op()) or run(engine, query))
    with ThreadPoolExecutor() as pool:
        one, two = pool.map(session._load_launched, [Workspace(), Workspace()])
    assert one.loaded.table.engine is two.loaded.table.engine
    assert len(sent) == len(set(sent))
