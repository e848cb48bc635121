"""Counted lines and tables of bands in an engine, as the entries that a CountedTable has in memory."""

import ibis

from ..data.counted import check_total, faults_of, refused
from ..tables.counted import CountedTable
from ..tables.phrases import counted
from .cells import exact, finite, numbers_of
from .columns import Expr
from .engine import TableSample
from .levels import as_floats


def counted_sample(sample: TableSample, seen: CountedTable) -> TableSample:
    """Read the whole table as the reader read `seen`, which is some of its lines."""
    engine, rows, count, cases = sample.engine, sample.engine.rows, seen.count, seen.cases
    numbers = {name: numbers_of(sample, name, rows, "count")[0] for name in filter(None, (count, cases))}
    blank = {name: ~finite(values) for name, values in numbers.items()}
    numbers = {name: blank[name].ifelse(exact(0), values) for name, values in numbers.items()}
    faults = faults_of(count, cases, numbers, blank)
    tallies = {f"fault{place}": rows.count(where=test) for place, test in enumerate(faults.values())}
    found = as_floats(engine, rows.aggregate(total=numbers[count].sum(), **tallies))
    for refusal, key in zip(faults, tallies, strict=True):
        if found[key][0] > 0:
            raise refused(*refusal, counted(int(found[key][0]), "line"))
    check_total(count, float(found["total"][0]))

    def entries(size: Expr, outcome: int | None, is_first: Expr | None) -> Expr:
        cells = {name: rows[sample.key(name)] for name in seen.columns} | {count: size}
        cells |= {cases: ibis.literal(outcome, "int64")} if cases else {}
        own = {f"c{place}": each for place, each in enumerate(cells.values())}
        if is_first is not None:
            own |= {f"written_{key}": rows[key] for key in rows.columns} | {"is_first": is_first}
        return rows.select(**own, repeats=size).filter(ibis._.repeats > 0)

    if cases is None:
        every = entries(numbers[count], None, None)
    else:
        rest = entries(numbers[count] - numbers[cases], 0, numbers[cases] == 0)
        every = ibis.union(entries(numbers[cases], 1, ibis.literal(True)), rest)
    return engine.of_entries(every, sample, seen, float(found["total"][0])).sample(sample.layout.settled)
