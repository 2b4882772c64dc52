"""The Python half of bench/harness.ts."""

import json
import resource
import sys
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np


def inputs():
    values = json.load(sys.stdin)
    for file in Path(sys.argv[1]).iterdir():
        values[file.stem] = np.fromfile(file, dtype=file.suffix[1:])
    return values


def timed(package, work, runs=3):
    """The fastest of at least `runs` calls and a second's worth, after one that warms up, and its result.
    With `runs` of 0, the first call is the only one."""
    start = time.perf_counter()
    result = work()
    seconds, run, began = time.perf_counter() - start, 0, time.perf_counter()
    while runs > 0 and (run < runs or time.perf_counter() - began < 1):
        start = time.perf_counter()
        result = work()
        seconds = min(seconds, time.perf_counter() - start)
        run += 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"name": f"{package} {version(package)}", "seconds": seconds, "peakMb": peak}, result


def reply(**values):
    print(json.dumps(values, default=lambda value: value.tolist()))
