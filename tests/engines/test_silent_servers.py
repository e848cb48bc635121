"""A server that stops answering, behind a relay of our own on loopback that can go quiet."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pyarrow as pa
import pytest

from evaluation import InputError, evaluate
from evaluation.engines import silence
from tests.engines.tables import assert_same, in_memory, plain

TABLE = pa.table(plain(shop=["a", "b"] * 1_500))


class Relay:
    def __init__(self, url):
        self.server, self.listener = urlsplit(url), socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self.server.port}", f":{self.listener.getsockname()[1]}")
        self.is_passing = threading.Event()
        self.is_passing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self.listener.accept()[0], socket.create_connection((self.server.hostname, self.server.port))
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError), source:
            while sent := source.recv(65_536):
                self.is_passing.wait()
                target.sendall(sent)
            target.shutdown(socket.SHUT_RDWR)


@pytest.fixture(params=["postgres", "trino"])
def relayed(request, monkeypatch):
    monkeypatch.setattr(silence, "PATIENCE_SECONDS", 3)
    place = request.getfixturevalue(request.param)(TABLE)
    relay = Relay(place["data"])
    with relay.listener:
        yield relay, place["table"]
        relay.is_passing.set()


def test_a_query_and_the_action_list_say_so_and_work_again_afterwards(relayed):
    relay, table = relayed
    report = evaluate(relay.url, table=table)
    relay.is_passing.clear()
    for ask in (report.action_list, lambda: report.at(segment="shop")):
        with pytest.raises(InputError, match="has stopped answering"):
            ask()
    relay.is_passing.set()
    assert_same(report.at(segment="shop"), in_memory(TABLE, segment="shop"))


def test_one_that_never_answers_cannot_be_opened(relayed):
    relay, table = relayed
    relay.is_passing.clear()
    with pytest.raises(InputError, match="connection could not be made"):
        evaluate(relay.url, table=table)


def test_a_slow_query_is_waited_for(postgres, monkeypatch):
    import ibis

    place = postgres(TABLE)
    monkeypatch.setattr(silence, "PATIENCE_SECONDS", 2)
    backend = ibis.connect(place["data"])
    with silence.watching(backend) as is_silent:
        assert backend.con.execute("SELECT 7 FROM pg_sleep(5)").fetchone() == (7,)
    assert not is_silent.is_set()
