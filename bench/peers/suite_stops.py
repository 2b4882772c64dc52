"""strategies/moving-average-cross.ts in vectorbt.

raptorbt also takes entries and exits with stops. It passes over a signal to sell on the day of the entry, so its trades
differ, and it is slower.
"""

import numpy as np
import talib
import vectorbt as vbt
from harness import timed


def find_crosses(prices):
    """By symbol, the days on which the fast mean crosses above the slow one, and below. The slow one starts on day 49."""
    gaps = np.array([talib.SMA(x, 20) - talib.SMA(x, 50) for x in prices.close_by_symbol])
    crosses = np.zeros((2, *gaps.shape), bool)
    for out, state in zip(crosses, (gaps > 0, gaps < 0)):
        out[:, 50:] = state[:, 50:] & ~state[:, 49:-1]
    return crosses


def with_vectorbt(prices, fee, engine):
    def run():
        entries, exits = (np.roll(crosses, 1, axis=1).T.copy() for crosses in find_crosses(prices))
        entries[0] = exits[0] = False
        portfolio = vbt.Portfolio.from_signals(
            prices.close, entries, exits, price=prices.open, open=prices.open, high=prices.high, low=prices.low,
            val_price=prices.open, sl_stop=0.08, tp_stop=0.2, stop_entry_price="valprice", stop_exit_price="stopmarket",
            size=0.5e6 / len(prices.symbols), size_type="value", fees=fee, init_cash=1e6,
            cash_sharing=True, group_by=True, max_orders=2 * int(entries.sum()), engine=engine,
        )
        portfolio.value(engine=engine)
        return portfolio

    timing, portfolio = timed("vectorbt", run)
    trades = portfolio.trades.closed.values
    return timing, np.column_stack([trades[field] for field in ("col", "entry_idx", "exit_idx", "exit_price")])


def answer_stops(prices, fee):
    answers = []
    for engine in ("numba", "rust"):
        timing, trades = with_vectorbt(prices, fee, engine)
        answers.append({"timing": {"name": f"TA-Lib and {timing['name']} ({engine})", "seconds": timing["seconds"]}, "trades": trades})
    return [min(answers, key=lambda answer: answer["timing"]["seconds"])]
