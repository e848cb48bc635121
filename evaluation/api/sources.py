"""Whatever a caller may give as data, read as a table."""

from collections.abc import Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

import pandas as pd

from ..engines import Engine, is_connection, open_engine, table_of
from ..errors import InputError
from ..options import Options, applying
from ..options.checking import of_type, wrong_type
from ..options.fitting import Fitting
from ..tables import Table
from ..tables.second_file import SecondFile
from .arrays import frame_of

FilePath = str | PathLike[str]
Data = pd.DataFrame | Mapping[Any, Any] | FilePath


class EngineTable(Protocol):
    """A Spark DataFrame or an Ibis table."""

    @property
    def columns(self) -> Any: ...


def _source(data: Any, name: str) -> Engine | Path | bytes | pd.DataFrame:
    if isinstance(data, Mapping):
        return frame_of(data, name)
    if not isinstance(data, str | PathLike | bytes | pd.DataFrame | Engine):
        others = ", a dictionary of columns, or outcomes and then predictions" if name == "data" else ""
        raise wrong_type(data, name, f"a DataFrame or a path{others}")
    return Path(data) if isinstance(data, str | PathLike) else data


def read_data(data: Data | EngineTable, table: str | None, engine: str | None, fitting: Fitting) -> Table:
    table, engine = of_type(table, str | None, "table"), of_type(engine, str | None, "engine")
    source = _source(open_engine(data, table, engine, applying.file_options(fitting.options)) or data, "data")
    return fitting.table(lambda now: table_of(source, "", applying.file_options(now), applying.column_mentions(now)))


def read_outcomes(truth: Data, options: Options) -> Table:
    if is_connection(truth):
        raise InputError("Outcomes cannot come from a connection.", "Give them as a file.", setting="truth")
    read, name = partial(table_of, _source(truth, "truth"), ""), ""
    if isinstance(truth, str | PathLike):
        name = Path(truth).name.encode(errors="replace").decode()
    return SecondFile.read(read, name, applying.second_options(options))
