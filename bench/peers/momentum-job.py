"""bench/strategies/top-decile.ts as a whole job: python momentum-job.py <folder> <engine>."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pyarrow.csv as csv
from trading import top_decile, trade

columns = csv.ConvertOptions(include_columns=["date", "open", "close"])
with ThreadPoolExecutor() as pool:
    tables = list(pool.map(lambda file: csv.read_csv(file, convert_options=columns), sorted(Path(sys.argv[1]).glob("*.csv"))))
opens, close = (np.column_stack([table[name].to_numpy() for table in tables]) for name in ("open", "close"))
rows, weights = top_decile(tables[0]["date"].to_numpy(), close)
equity = trade(rows, weights, opens, close, sys.argv[2]).value(engine=sys.argv[2]).iloc[-1]
print(json.dumps({"name": f"vectorbt {version('vectorbt')} ({sys.argv[2]})", "growth": equity / 1e6}))
