"""Credence's fill rule in vectorbt: sized at the close, filled at the next open, sales first."""

import numpy as np
import vectorbt as vbt


def month_starts(days, first):
    months = days.astype("datetime64[M]")
    starts = np.flatnonzero(months[1:] != months[:-1]) + 1
    return np.concatenate([[first], starts[starts > first]])


def top_decile(days, close):
    rows = month_starts(days, 126)
    count = close.shape[1] // 10
    returns = close[rows] / close[rows - 126]
    least = np.partition(returns, -count, axis=1)[:, -count, None]
    return rows, np.where(returns >= least, 0.9 / count, 0.0)


def trade(rows, weights, opens, close, engine, fees=0.001):
    size = np.full(close.shape, np.nan)
    in_time = rows + 1 < len(close)
    size[rows[in_time] + 1] = weights[in_time]
    return vbt.Portfolio.from_orders(
        close, size, size_type="targetpercent", price=opens, val_price=np.vstack([close[:1], close[:-1]]), fees=fees, init_cash=1e6,
        cash_sharing=True, group_by=True, call_seq="auto", max_orders=weights.size, engine=engine,
    )
