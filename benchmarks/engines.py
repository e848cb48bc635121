"""A Parquet folder to a JSON report in DuckDB, as a whole process: `python -m benchmarks.engines [ROWS]`.

Every score is different, which is the hardest case. The files go in a temporary folder, about 1.6 GB for 100M rows.
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from .timing import run

_ROWS_IN_A_FILE = 2_000_000


def write(folder: Path, rows: int) -> None:
    rng = np.random.default_rng(0)
    for start in range(0, rows, _ROWS_IN_A_FILE):
        size = min(_ROWS_IN_A_FILE, rows - start)
        score = 1 / (1 + np.exp(3.6 - 1.3 * rng.standard_normal(size)))
        columns = {
            "id": np.arange(start, start + size),
            "actual": (rng.random(size) < score).astype(np.int8),
            "score": score,
            "region": pa.array(["north", "south", "east", "west"]).take(rng.integers(0, 4, size)),
            "age": rng.integers(18, 90, size),
        }
        parquet.write_table(pa.table(columns), folder / f"part-{start}.parquet", use_dictionary=["region", "age"])


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), rows)
        money = ["--action-cost", "8", "--case-value", "120", "--changed-share", "0.5"]
        done = run([sys.executable, "-m", "evaluation", "report", folder, "--json", *money])
    report = json.loads(done.output)
    model, peak = report["models"][0], done.peak_mib / 1024
    print(f"{report['rows']['used']:,} rows: {done.seconds:.0f} s ({done.processor_seconds:.0f} s of processor time)")
    print(f"peak memory {peak:.2f} GiB, AUC {model['metrics']['auc']:.6f}, error bound {model['error_bound']:.6f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000_000)
