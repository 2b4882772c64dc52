"""The suite's strategies as target weights. Each gives the rows on whose close it decides, and the weights for those."""

import warnings

import nanobook
import numpy as np
import pandas as pd
import talib
import trading
from pypfopt import BlackLittermanModel, EfficientFrontier, risk_models
from skfolio.optimization import RiskBudgeting
from trading import month_starts

warnings.simplefilter("ignore")


def share_equally(chosen):
    return chosen / np.maximum(chosen.sum(axis=1, keepdims=True), 1)


def window_returns(close, row, bars):
    return close[row - bars + 1 : row + 1] / close[row - bars : row] - 1


def fixed_mix(prices):
    rows = month_starts(prices.days, 0)
    return rows, np.tile([0.3, 0.25, 0.2, 0.15, 0.1], (len(rows), 1))


def equal_weight(prices):
    return np.arange(len(prices.days)), np.full(prices.close.shape, 1 / prices.close.shape[1])


def top_decile(prices):
    return trading.top_decile(prices.days, prices.close)


def timing(prices):
    above = np.array([x > talib.SMA(x, 200) for x in prices.close_by_symbol])
    return np.arange(199, len(prices.days)), share_equally(above.T[199:])


def trend(prices):
    rising = np.array([(talib.SMA(x, 50) > talib.SMA(x, 200)) & (talib.RSI(x, 14) < 70) for x in prices.close_by_symbol])
    return np.arange(199, len(prices.days)), share_equally(rising.T[199:])


def long_short(prices):
    rows = month_starts(prices.days, 252)
    order = (prices.close[rows - 21] / prices.close[rows - 252]).argsort(axis=1)
    scores = np.linspace(-1, 1, order.shape[1])
    weights = np.empty(order.shape)
    np.put_along_axis(weights, order, scores / abs(scores).sum(), axis=1)
    return rows, weights


def liquid_low_risk(prices):
    rows = month_starts(prices.days, 63)
    weights = np.zeros((len(rows), prices.close.shape[1]))
    for row, out in zip(rows, weights):
        traded = np.einsum("ij,ij->j", prices.close[row - 20 : row + 1], prices.volume[row - 20 : row + 1])
        chosen = np.argpartition(traded, -100)[-100:]
        inverses = 1 / window_returns(prices.close[row - 63 : row + 1, chosen], 63, 63).std(axis=0, ddof=1)
        out[chosen] = inverses / inverses.sum()
    return rows, weights


def each_month(prices, solve):
    rows = month_starts(prices.days, 252)
    return rows, np.array([solve(window_returns(prices.close, row, 252), row) for row in rows])


def skfolio_risk_parity(prices):
    return each_month(prices, lambda returns, _: RiskBudgeting().fit(returns).weights_)


def nanobook_risk_parity(prices):
    def solve(returns, _):
        weights = nanobook.optimize_risk_parity(returns.tolist(), prices.symbols)
        return [weights[symbol] for symbol in prices.symbols]

    return each_month(prices, solve)


def black_litterman(prices):
    """Ledoit-Wolf, a view on each symbol at a confidence of a half, and the highest Sharpe ratio."""
    count = prices.close.shape[1]

    def solve(returns, row):
        covariance = risk_models.CovarianceShrinkage(pd.DataFrame(returns), returns_data=True).ledoit_wolf().values
        prior, variances = 2.5 * covariance.mean(axis=1), covariance.diagonal()
        scores = np.tanh(prices.close[row] / prices.close[row - 126] - 1)
        views = prior + 0.1 * scores * np.sqrt(12 * variances)
        model = BlackLittermanModel(covariance, pi=prior, P=np.eye(count), Q=views, omega=np.diag(0.05 * variances))
        # Its default solver fails to converge in some months, and SCS is the fastest of the others.
        frontier = EfficientFrontier(model.bl_returns().values, covariance, solver="SCS")
        return list(frontier.max_sharpe(risk_free_rate=0).values())

    return each_month(prices, solve)


# For each rule, its ways: the package that does the work, the function, and the runs to time it for.
WAYS = {rule.__name__: [("numpy", rule, 3)] for rule in (fixed_mix, equal_weight, top_decile, long_short, liquid_low_risk)}
WAYS |= {rule.__name__: [("TA-Lib", rule, 3)] for rule in (timing, trend)}
WAYS["risk_parity"] = [("nanobook", nanobook_risk_parity, 3), ("skfolio", skfolio_risk_parity, 0)]
WAYS["black_litterman"] = [("PyPortfolioOpt", black_litterman, 0)]
