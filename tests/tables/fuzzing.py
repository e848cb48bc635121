"""Seeded files in every format, whole and damaged.

For a long run: python -m tests.tables.fuzzing FIRST_SEED LAST_SEED
"""

import json
import random
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

from evaluation import InputError, evaluate
from evaluation.tables import read_table
from evaluation.tables.formats import delimited
from tests.files import FILES, csv
from tests.options.long_run import run
from tests.tables.odd_frames import odd_frame
from tests.tables.saving import CHECKED, WRITERS, damaged, damaged_inside, with_strays
from tests.task_files import TASK_FILES

_FRAMES = {name: FILES[name] for name in ("rich", "weighted", "labels only")} | {
    name: TASK_FILES[name][1] for name in ("classes", "amounts", "rankings")
}
_EXAMPLES = [Path(__file__).parent / "files" / f"libreoffice.{ending}" for ending in ("xls", "xls", "ods")]
_ODD_LINES = (
    *("", " ", ",,,,", "1,2", "# note", "Total,,,,9", "7,,,,", "7,1,x,0.5,1,,", "7,1,x,0.5,1,9", "---,---,---,---,---"),
    *('7,1,"a,b",0.5,1', '7,1,"a\nb",0.5,1', '7,1,"a\r\n\r\nb",0.5,1', '7,1,"a""b",0.5,1', '7,1,5" disk,0.5,1'),
    *('7,1,"open,0.5,1', '"7","1","x","0.5","1"', '7,"a\nb"', "8,1,x,0.5,1\r9,1,y,0.5,0", "7,1,é,0.5,1", "\x1a"),
    *("id,age,region,score,actual", "\ufeffid,age,region,score,actual", "\ufeff7,1,x,0.5,1", "Subtotal,,,,7", "7"),
)


@cache
def _frame(name, rows):
    frame = _FRAMES[name].head(rows)
    frame = frame.round(dict.fromkeys(frame.select_dtypes("float"), 6))
    return frame.replace({"north": "Zürich", "south": "Genève", "east": "Besançon"})


@cache
def _saved(name, rows, form):
    return WRITERS[form](_frame(name, rows))


def _figures(source, **options):
    try:
        return json.dumps(evaluate(source, **options).to_dict()["models"], allow_nan=False)
    except InputError as error:
        str(error).encode()  # raises if it could not be shown
        return None


def _contents(source):
    """Everything that can be asked of the table, or why it is refused."""
    try:
        table = read_table(source)
    except InputError as error:
        return str(error).encode()
    picked = table.cells([table.row_count - 1, 0, 0]), table.sample.cells()
    kinds = [table.column(name).kind for name in table.columns]
    for name in table.columns:
        with suppress(InputError):
            assert len(table.column(name).values) == table.row_count
    cells = [frame.astype(object).to_numpy().tolist() for frame in (*picked, table.cells())]
    return table.columns, kinds, repr(cells), table.line_numbers(range(table.row_count)).tolist(), table.layout


def _written(folder, content, name="predictions"):
    (folder / name).write_bytes(content)
    return folder / name


def _whole_file(rng, folder):
    name, rows, form = rng.choice(list(_FRAMES)), rng.choice([12, 60, 240]), rng.choice(list(WRITERS))
    expected = _figures(_written(folder, _saved(name, rows, "CSV")))
    named = {"encoding": form} if form == "Windows-1252" and rows == 12 else {}  # too little text to tell it from
    assert _figures(_written(folder, _saved(name, rows, form)), **named) == expected, (name, rows, form)
    return expected is not None


def _damaged_file(rng, folder):
    form = rng.choice([*WRITERS, "xlsx", "xlsx", "ods", *_EXAMPLES])
    sound = form.read_bytes() if form in _EXAMPLES else _saved(rng.choice(list(_FRAMES)), rng.choice([12, 60]), form)
    is_inside = str(form).endswith(("xlsx", "ods")) and rng.random() < 0.7
    content = damaged_inside(sound, rng) if is_inside else damaged(sound, rng)
    read = _contents(content)
    if isinstance(read, bytes):
        return False
    if form in CHECKED and "Parquet" not in form and not is_inside and content[:6] == sound[:6]:
        assert read[:4] == _contents(sound)[:4], form
    return _figures(_written(folder, content)) is not None


def _second_file(rng, folder):
    frame, form = _frame("rich", 60)[["id", "score", "actual"]], rng.choice(list(WRITERS))
    frame = frame.assign(id=rng.choice([frame.id, frame.index, frame.index + 10**14, frame.id.str[1:]]))
    scores = _written(folder, rng.choice(list(WRITERS.values()))(frame[["id", "score"]]))
    outcomes = WRITERS[form](frame[["id", "actual"]].sample(frac=1, random_state=0))
    if rng.random() < 0.8:
        return _figures(scores, truth=_written(folder, damaged(outcomes, rng), "outcomes")) is not None
    joined = _figures(scores, truth=_written(folder, outcomes, "outcomes"))
    assert joined == _figures(_written(folder, csv(frame))), form
    return True


def _odd_types(rng, folder):
    frame = odd_frame(_frame(rng.choice(list(_FRAMES)), rng.choice([12, 60])), rng)
    return not isinstance(_contents(frame), bytes) and _figures(frame) is not None


def _long_text(rng, folder):
    """Cutting columns only when they are needed must give the same table."""
    first = rng.choice([str, "C{:05}".format, "s{}".format])
    scores = np.random.default_rng(0).random(rng.choice([30, 2_100, 4_000])).round(4)
    lines = [f"{first(row)},{row % 70},{'nsew'[row % 4]},{score},{row % 9 == 0:d}" for row, score in enumerate(scores)]
    for odd in rng.choices(_ODD_LINES, k=rng.choice([0, 1, 2, 3, 8])):
        view = rng.choice([0, len(lines), rng.randrange(len(lines)), rng.randrange(len(lines))])
        lines[view:view] = [odd] * rng.choice([1, 1, 1, 2, 300])
    text = rng.choice(["\n", "\r\n", "\r"]).join(["id,age,region,score,actual", *lines, *[""] * rng.randrange(3)])
    content = text.replace(",", rng.choice(",,;\t")).encode()
    content = with_strays(content, rng) if rng.random() < 0.2 else content
    with patch.object(delimited, "SMALL_BYTES", 10**9):
        at_once = _contents(content)
    with patch.object(delimited, "SMALL_BYTES", 0):
        assert _contents(content) == at_once
    return not isinstance(at_once, bytes)


def try_one(seed, folder):
    """Whether the input was accepted. Anything but the right figures or an InputError is raised."""
    rng = random.Random(seed)
    (trial,) = rng.choices([_whole_file, _damaged_file, _second_file, _odd_types, _long_text], [1, 24, 2, 5, 3])
    with patch.object(delimited, "SMALL_BYTES", 0 if seed % 3 == 0 else delimited.SMALL_BYTES):
        return trial(rng, folder)


if __name__ == "__main__":
    run(try_one)
