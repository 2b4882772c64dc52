import numpy as np
import vectorbt as vbt
from harness import inputs, reply, timed
from vectorbt.generic.dispatch import rolling_mean

given = inputs()
count = len(given["days"])
opens, high, low, close = (np.ascontiguousarray(given[name].reshape(-1, count).T) for name in ("open", "high", "low", "close"))


def next_day_crosses(state):
    """True on the day after `state` turns true, when the order fills. The slow average starts on row 49."""
    crosses = np.zeros(state.shape, bool)
    crosses[51:] = state[50:-1] & ~state[49:-2]
    return crosses


def run(engine):
    fast, slow = (rolling_mean(close, bars, engine=engine) for bars in (20, 50))
    entries = next_day_crosses(fast > slow)
    portfolio = vbt.Portfolio.from_signals(
        close, entries, next_day_crosses(fast < slow), price=opens, open=opens, high=high, low=low,
        val_price=np.vstack([close[:1], close[:-1]]), sl_stop=0.08, tp_stop=0.2, stop_entry_price="valprice",
        stop_exit_price="stopmarket", size=0.5e6 / close.shape[1], size_type="value", fees=0.001, init_cash=1e6,
        cash_sharing=True, group_by=True, max_orders=2 * int(entries.sum()), engine=engine,
    )
    portfolio.value(engine=engine)
    return portfolio


timings = {engine: timed("vectorbt", lambda: run(engine)) for engine in ("numba", "rust")}
engine = min(timings, key=lambda name: timings[name][0]["seconds"])
peer, portfolio = timings[engine]
trades = portfolio.trades.closed.values
reply(
    peer={**peer, "name": f"{peer['name']} ({engine})"},
    trades=np.column_stack([trades[field] for field in ("col", "entry_idx", "exit_idx", "exit_price")]),
)
