"""plainscore serve"""

import os
from pathlib import Path

from ..assets import ENGINE_VARIABLE, FILE_VARIABLE, ROOT, TABLE_VARIABLE
from ..engines import is_connection, open_engine
from ..errors import InputError
from ..tables import FileOptions
from .common import AddParser, add_engine


def add_to(add_parser: AddParser) -> None:
    parser = add_parser("serve", help="open the dashboard", allow_abbrev=False)
    parser.set_defaults(run=run)
    parser.add_argument("file", nargs="?", metavar="FILE", help="open it on this file")
    parser.add_argument("--port", type=int, metavar="N", help="8501 or the next free one by default")
    add_engine(parser)


def _checked(file: str, table: str | None, engine: str | None) -> str:
    """What can be found wrong quickly is told here, in the terminal."""
    is_one_file = not is_connection(file) and Path(file).is_file()
    if (table or not is_one_file) and open_engine(file, table, engine, FileOptions()) is None:
        raise InputError(f"There is no file “{file}”.", "Check the name, or leave it out and upload the file.")
    return file if table else str(Path(file).resolve())


def run(file: str | None, port: int | None, table: str | None, engine: str | None) -> None:
    if file:
        os.environ[FILE_VARIABLE] = _checked(file, table, engine)
        os.environ.update({TABLE_VARIABLE: table or "", ENGINE_VARIABLE: engine or ""})
    elif table or engine:
        raise InputError("No file or connection was named.", "Name one first.", setting="table" if table else "engine")
    if port is not None and not 0 < port < 65536:
        raise InputError(f"There is no port {port}.", "Give one from 1 to 65535.", setting="port")
    from streamlit.web import cli  # imported here because the other commands need not wait for it

    # Going through Streamlit's own command is what finds the shipped .streamlit/config.toml from any folder.
    cli.main(["run", str(ROOT / "app.py"), *(["--server.port", str(port)] if port else [])])
