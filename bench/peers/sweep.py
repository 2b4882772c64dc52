"""polars-backtest takes one variant at a time. vectorbt takes several as column groups, in whichever batch size and
engine a trial finds fastest."""

import gc
import time
from importlib.metadata import version

import numpy as np
import vectorbt as vbt
from harness import inputs, reply
from trading import month_starts, prepare_polars

given = inputs()
days, first = given["days"].astype("datetime64[D]"), given["first"]
opens, close = (np.ascontiguousarray(given[name].reshape(-1, len(days)).T) for name in ("open", "close"))
rows = month_starts(days, first)
rows = rows[rows + 1 < len(days)]
symbols = close.shape[1]


def weights_of(bars, count):
    returns = close[rows] / close[rows - bars]
    least = np.partition(returns, -count, axis=1)[:, -count, None]
    return np.where(returns >= least, 0.9 / count, 0.0)


def run(variants, batch, engine):
    marks, prices, valuations = (
        np.tile(values, batch) for values in (close[first:], opens[first:], close[first - 1 : -1])
    )
    size = np.full(marks.shape, np.nan)
    groups = np.repeat(np.arange(batch), symbols)
    growths = []
    for start in range(0, len(variants), batch):
        size[rows + 1 - first] = np.hstack([weights_of(*variant) for variant in variants[start : start + batch]])
        portfolio = vbt.Portfolio.from_orders(
            marks, size, size_type="targetpercent", price=prices, val_price=valuations, fees=0.001, init_cash=1e6,
            cash_sharing=True, group_by=groups, call_seq="auto", max_orders=len(rows) * len(groups), engine=engine,
        )
        growths.extend(np.reshape(portfolio.value(engine=engine).values, (len(marks), -1))[-1] / 1e6)
        del portfolio
        gc.collect()
    return growths


def clocked(*arguments):
    start = time.perf_counter()
    growths = run(*arguments)
    return time.perf_counter() - start, growths


variants = given["variants"]
ways = [(batch, engine) for engine in ("numba", "rust") for batch in (1, 2, 4)]
for engine in ("numba", "rust"):
    run(variants[:2], 2, engine)
# Portfolios hold cycles, and pile up unless collected. Freezing the imports makes collecting nearly free.
gc.freeze()
batch, engine = min(ways, key=lambda way: clocked(variants[:20], *way)[0])
seconds, growths = clocked(variants, batch, engine)
name = f"vectorbt {version('vectorbt')} ({engine}, {batch} variants a call)"

trade = prepare_polars(days, opens, close)
start = time.perf_counter()
polars_growths = [trade(rows, weights_of(*variant)) for variant in variants]
polars = {"name": f"polars-backtest {version('polars-backtest')}", "seconds": time.perf_counter() - start}
reply(polars={"timing": polars, "growths": polars_growths}, vectorbt={"timing": {"name": name, "seconds": seconds}, "growths": growths})
