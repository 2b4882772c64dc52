"""Monthly momentum, and target weights in the two peers that can trade them on any days."""

import numpy as np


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
    """Credence's fill rule in vectorbt: sized at the close, filled at the next open, sales first."""
    import vectorbt as vbt  # It takes seconds to load, which a job that does not use it should not pay.

    size = np.full(close.shape, np.nan)
    in_time = rows + 1 < len(close)
    size[rows[in_time] + 1] = weights[in_time]
    return vbt.Portfolio.from_orders(
        close, size, size_type="targetpercent", price=opens, val_price=np.vstack([close[:1], close[:-1]]), fees=fees, init_cash=1e6,
        cash_sharing=True, group_by=True, call_seq="auto", max_orders=weights.size, engine=engine,
    )


def prepare_polars(days, opens, close, fee=0.001):
    """Returns a function from rows and weights to what a unit of cash grows to in polars-backtest.

    That trades and marks at one price, on the row after the signal's. So it gets the opens, and then the last close.
    """
    import polars as pl
    from polars_backtest.wide import backtest_wide

    dates, names = np.append(days, days[-1] + 1), [str(id) for id in range(close.shape[1])]
    frame = pl.DataFrame({"date": dates, **dict(zip(names, np.vstack([opens, close[-1:]]).T))})

    def run(rows, weights):
        in_time = rows[rows + 1 < len(days)]
        position = pl.from_numpy(weights[: len(in_time)], names, orient="row").insert_column(0, pl.Series("date", dates[in_time]))
        curve = backtest_wide(frame, position, rebalance_indices=in_time.tolist(), fee_ratio=fee, tax_ratio=0, finlab_mode=True)
        return curve["creturn"][-1]

    return run
