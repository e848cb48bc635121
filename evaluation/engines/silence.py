"""Tell a server that has stopped answering from one that is only slow, whose query may take as long as it needs."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

PATIENCE_SECONDS = 15  # a server gets this twice: once for the query, and once for a sign of life


def postgres_settings() -> dict[str, int]:
    """These notice a line that has gone dead while the server is well."""
    return {
        "connect_timeout": PATIENCE_SECONDS,
        "keepalives_idle": PATIENCE_SECONDS,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 2_000 * PATIENCE_SECONDS,
    }


def trino_settings() -> dict[str, int]:
    """Trino reports on a running query every second or so, so each request can be timed."""
    return {"request_timeout": PATIENCE_SECONDS, "max_attempts": 2}


@contextmanager
def watching(backend: Any) -> Iterator[threading.Event]:
    """Hang up on PostgreSQL, and set the event, if a query is unanswered and so is a second connection."""
    is_done, is_silent = threading.Event(), threading.Event()

    def watch(login: dict[str, str], line: socket.socket) -> None:
        with line:
            while not is_done.wait(PATIENCE_SECONDS):
                if not _answers(login) and not is_done.is_set():
                    is_silent.set()
                    with suppress(OSError):
                        line.shutdown(socket.SHUT_RDWR)
                    return

    if backend.name == "postgres" and not backend.con.closed:
        about = backend.con.info
        login = about.get_parameters() | {"password": about.password, "connect_timeout": PATIENCE_SECONDS}
        line = socket.fromfd(backend.con.fileno(), socket.AF_INET, socket.SOCK_STREAM)
        threading.Thread(target=watch, args=(login, line), daemon=True).start()
    try:
        yield is_silent
    finally:
        is_done.set()


def _answers(login: dict[str, Any]) -> bool:
    import psycopg

    try:
        psycopg.connect(**login).close()
    except psycopg.Error as error:  # a refusal, as of one connection too many, is an answer
        return not isinstance(error, psycopg.errors.ConnectionTimeout)
    return True
