"""bench/strategies/top-decile.ts as a whole job: python momentum-job.py <folder> <numba, rust or polars>."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pyarrow.csv as csv
from trading import prepare_polars, top_decile, trade

columns = csv.ConvertOptions(include_columns=["date", "open", "close"])
with ThreadPoolExecutor() as pool:
    tables = list(pool.map(lambda file: csv.read_csv(file, convert_options=columns), sorted(Path(sys.argv[1]).glob("*.csv"))))
opens, close = (np.column_stack([table[name].to_numpy() for table in tables]) for name in ("open", "close"))
days, engine = tables[0]["date"].to_numpy(), sys.argv[2]
rows, weights = top_decile(days, close)
if engine == "polars":
    name, growth = f"polars-backtest {version('polars-backtest')}", prepare_polars(days, opens, close)(rows, weights)
else:
    name = f"vectorbt {version('vectorbt')} ({engine})"
    growth = trade(rows, weights, opens, close, engine).value(engine=engine).iloc[-1] / 1e6
print(json.dumps({"name": name, "growth": growth}))
