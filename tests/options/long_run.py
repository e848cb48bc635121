"""Try a range of seeds, one line for each, and stop on a hang."""

import faulthandler
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path


def _is_ours(file):
    return file.endswith(".py") and "/lib/" not in file


def run(try_one):
    warnings.simplefilter("error", RuntimeWarning)
    faulthandler.enable()
    tally = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(*map(int, sys.argv[1:])):
            faulthandler.dump_traceback_later(60, exit=True)
            try:
                result, detail = "accepted" if try_one(seed, Path(scratch)) else "refused", ""
            except KeyboardInterrupt:
                break
            except BaseException as error:  # a panic in a Rust library is not an Exception
                steps = [step for step in traceback.extract_tb(error.__traceback__) if _is_ours(step.filename)]
                where = " < ".join(f"{Path(step.filename).name}:{step.lineno}" for step in steps[:-4:-1])
                result, detail = "FAILED", f"{where} {ascii(error)[:160]}"
            tally[result] += 1
            print(seed, result, detail, flush=True)
    print(f"{tally.total()} cases in {time.process_time():.0f} processor seconds: {dict(tally)}")
    sys.exit("FAILED" in tally)
