"""The files of TREC, the search benchmark, which have no headings."""

import re

from ..table import Table

RUN_TAG = "run tag"
RUN_HEADINGS = ("query", "iteration", "item", "rank", "score", RUN_TAG)

_RUN_LINE = re.compile(r"\S+\s+(?:Q0\s+\S+\s+\d+\s+\S+\s+\S+|0\s+\S+\s+\d+\s+\S+\s+[a-z]\S*)", re.IGNORECASE)


def is_trec_run(head: str) -> bool:
    lines = [line.strip() for line in head[:20_000].splitlines()[:50] if line.strip()]
    fitting = [line.split() for line in lines if _RUN_LINE.fullmatch(line)]
    # The first line must fit, or it may be headings. Without "Q0", only a constant tag sets a run apart.
    if not lines or not _RUN_LINE.fullmatch(lines[0]) or len(fitting) < 0.9 * len(lines):
        return False
    return fitting[0][1] != "0" or len({cells[5] for cells in fitting}) == 1


def qrels_columns(truth: Table) -> tuple[str, str, str] | None:
    """The query, item and relevance of judgements without headings. The second of four columns is never used."""
    if len(truth.columns) not in (3, 4) or not all(re.fullmatch(r"column \d+", name) for name in truth.columns):
        return None
    return truth.columns[0], truth.columns[-2], truth.columns[-1]
