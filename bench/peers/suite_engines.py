"""Each peer's fastest way to trade target weights and mark the account every day.

An engine takes the prices, puts them in its own form, and returns the function that is timed. That takes the rows and
the weights, and returns what a unit of cash has grown to by the last close.
"""

import nanobook
import numpy as np
import raptorbt
from trading import prepare_polars, trade


def with_vectorbt(engine):
    def prepare(prices, fee):
        return lambda rows, weights: trade(rows, weights, prices.open, prices.close, engine, fee).value(engine=engine).iloc[-1] / 1e6

    return prepare


def with_polars(prices, fee):
    return prepare_polars(prices.days, prices.open, prices.close, fee)


def with_raptorbt(prices, _):
    """It trades at the close of the signal, which here is the next open."""

    def run(rows, weights):
        result = raptorbt.simulate_rebalance_policy(prices.close[rows[0] :], np.ascontiguousarray(weights), 1e6, "calendar", 1, dp_charge_per_isin=0.0)
        return result.equity_curve()[-1] / 1e6

    return run


def with_nanobook(prices, fee):
    """Its prices and shares are whole numbers, so they are scaled up."""
    cents = (prices.close * 1e5).round().astype(int).tolist()
    bars = [[(symbol, nanobook.BarPrices(x, x, x, x)) for symbol, x in zip(prices.symbols, day)] for day in cents]
    costs, cash = nanobook.CostModel(fee * 1e4), 10**12

    def run(rows, weights):
        schedule = [[pair for pair in zip(prices.symbols, day) if pair[1]] for day in weights.tolist()]
        result = nanobook.backtest_weights(schedule, bars[rows[0] :], cash, costs, nanobook.FillPolicy.SignalBarClose, quantity_step=1)
        return result["equity_curve"][-1] / cash

    return run


# The package, what to add to its name, and the engine.
ON_ANY_DAYS = [("vectorbt", " (numba)", with_vectorbt("numba")), ("vectorbt", " (rust)", with_vectorbt("rust")), ("polars-backtest", "", with_polars)]
# nanobook trades on every bar that it marks, and raptorbt on every nth, so neither can follow the months.
ON_EVERY_DAY = [("raptorbt", "", with_raptorbt), ("nanobook", "", with_nanobook)]
