"""Text whose cells are lined up under their headings with spaces, so that a blank cell is only a gap."""

import re
from collections import Counter
from itertools import islice

import numpy as np

from .header import is_rule

_LINES_SEEN = 5_000
_WEKA_DISTRIBUTION = re.compile(r"([\d.]+,)*\*[\d.]+(,[\d.]+)*")  # a star marks the predicted class


def with_tabs(data: bytes, head: str) -> bytes | None:
    """Put tabs between the cells, line for line. None if it is not aligned, or if counting its words is enough."""
    lines = (line[0] for line in re.finditer(r"[^\r\n]*\S[^\r\n]*", head))
    table = (line for line in lines if not _is_title(line) and not is_rule([line]))
    heading = next(table, "")
    if "  " not in heading.strip() or re.search("[,;|]", heading) or re.search('[\t"]', head):
        return None
    body = list(islice(table, _LINES_SEEN))
    is_regular = len({len(line.split()) for line in (heading, *body)}) == 1 and not re.search(r"===|\*", head)
    return None if is_regular or len(body) < 2 else _cut(data, heading, body)


def _cut(data: bytes, heading: str, body: list[str]) -> bytes | None:
    table = [heading, *body]
    width = max(map(len, table))
    filled = np.array([[letter != " " for letter in line.ljust(width)] for line in table])
    starts = np.flatnonzero(np.diff(filled.any(axis=0), prepend=False) & filled.any(axis=0)).tolist()
    is_headed = [filled[0, start:end].any() for start, end in zip(starts, [*starts[1:], width], strict=True)]
    # Words within a cell stand under no heading of their own, and row names under none at all.
    starts = [start for place, start in enumerate(starts) if is_headed[place] or not place]
    most_words = Counter(len(line.split()) for line in body).most_common(1)[0][0]
    if len(starts) < max(2, min(most_words, len(heading.split()))):
        return None
    lines = re.split(r"\r\n?|\n", data.decode())
    return "\n".join(line if _is_title(line) else "\t".join(_cells(line, starts)) for line in lines).encode()


def _is_title(line: str) -> bool:
    return line.startswith(("===", "#"))


def _cells(line: str, starts: list[int]) -> list[str]:
    """A word that is wider than any before it belongs to the last column that it reaches."""
    cells: list[list[str]] = [[] for _ in starts]
    for word in re.finditer(r"\S+", line):
        cells[max(0, sum(start < word.end() for start in starts) - 1)].append(word[0])
    joined = [" ".join(words) for words in cells] if line.strip() else []
    return [cell.replace(",", "\t") if _WEKA_DISTRIBUTION.fullmatch(cell) else cell for cell in joined]
