"""The whole job in one process, which bench/cases/load.ts times from outside."""

import resource
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
from harness import inputs, reply
from trading import top_decile, trade

given = inputs()
files = sorted(Path(given["prices"]).iterdir())
# The files share one calendar, so only the first one's dates are read, and only the columns that are used.
days = pd.read_csv(files[0], usecols=["date"])["date"].to_numpy().astype("datetime64[D]")
with ThreadPoolExecutor(2) as pool:
    tables = list(pool.map(lambda file: pd.read_csv(file, usecols=["open", "close"], dtype=float), files))
opens, close = (np.column_stack([table[name].to_numpy() for table in tables]) for name in ("open", "close"))
del tables

engine = given["engine"]
equity = trade(*top_decile(days, close), opens, close, engine).value(engine=engine).iloc[-1]
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
reply(name=f"vectorbt {version('vectorbt')} ({engine})", peakMb=peak, growth=equity / 1e6)
