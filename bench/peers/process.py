"""Times a whole command: the fastest of several runs, with its peak memory and what it printed."""

import os
import shutil
import subprocess
import time

from harness import inputs, reply

given = inputs()
environment = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
seconds = float("inf")
for _ in range(given["runs"]):
    if given.get("emptyFirst"):
        shutil.rmtree(given["emptyFirst"], ignore_errors=True)
    start = time.perf_counter()
    child = subprocess.Popen(given["command"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment)
    output = child.stdout.read().decode()
    _, status, usage = os.wait4(child.pid, 0)
    seconds = min(seconds, time.perf_counter() - start)
    if status != 0:
        raise SystemExit(f"{' '.join(given['command'])} failed")
reply(seconds=seconds, peakMb=usage.ru_maxrss / 1024, output=output)
