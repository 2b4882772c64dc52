"""One Black-Litterman rebalance in PyPortfolioOpt, and written by hand on numpy, LAPACK and daqp."""

import daqp
import numpy as np
import pandas as pd
from harness import inputs, reply, timed
from pypfopt import BlackLittermanModel, EfficientFrontier, risk_models
from scipy.linalg.lapack import dposv

given = inputs()
market, views, cap = given["marketWeights"], given["viewReturns"], given["maxWeight"]
delta, tau, doubt = given["riskAversion"], given["tau"], 1 / given["confidence"] - 1
n = len(market)
returns = given["returns"].reshape(n, -1)
bars = returns.shape[1]
frame, identity, unbounded = pd.DataFrame(returns.T), np.eye(n), np.full(n, 1e30)


def with_pypfopt():
    covariance = risk_models.CovarianceShrinkage(frame, returns_data=True, frequency=bars).ledoit_wolf().values
    omega = np.diag(doubt * tau * covariance.diagonal())
    model = BlackLittermanModel(covariance, pi=delta * covariance @ market, P=identity, Q=views, omega=omega, tau=tau)
    frontier = EfficientFrontier(model.bl_returns().values, covariance, (0, cap))
    return list(frontier.max_sharpe(risk_free_rate=0).values())


def max_sharpe(covariance, expected):
    """Minimises y'Sy / 2 - mu'y with 0 <= y <= cap * sum(y), and gives y and the gradient that the caps add to
    every asset. The caps are dense rows, so they are added only for assets that come near them."""
    size = len(expected)
    capped = np.zeros(size, bool)
    while True:
        rows = identity[:size, :size][capped] - cap
        upper = np.concatenate([unbounded[:size], np.zeros(len(rows))])
        lower = np.concatenate([np.zeros(size), -unbounded[: len(rows)]])
        scaled, _, _, info = daqp.solve(covariance, -expected, rows, upper, lower)
        most = cap * scaled.sum()
        if scaled.max() <= most + 1e-6:
            return scaled, -cap * info["lam"][size:].sum()
        capped |= scaled > most / 2


def on_all_assets(covariance, expected):
    return max_sharpe(covariance, expected)[0]


def shortlist(variances, expected, restricted):
    """Solves for the assets that look best, and adds others until no gradient is negative."""
    chosen = np.argsort(-expected / np.sqrt(variances))[: max(int(3 / cap), n // 5)]
    while True:
        block, times = restricted(chosen)
        part, capping = max_sharpe(block, expected[chosen])
        gradient = times(part) - expected + capping
        gradient[chosen] = 0
        if gradient.min() >= -1e-9:
            scaled = np.zeros(n)
            scaled[chosen] = part
            return scaled
        chosen = np.concatenate([chosen, np.flatnonzero(gradient < -1e-9)])


def on_a_shortlist(covariance, expected):
    def restricted(chosen):
        rows = covariance[chosen]
        return np.ascontiguousarray(rows[:, chosen]), lambda part: part @ rows

    return shortlist(covariance.diagonal(), expected, restricted)


every_row = np.vstack([np.zeros(n), identity - cap])
every_upper, every_lower = np.r_[unbounded, 1, np.zeros(n)], np.r_[np.zeros(n), 1, -unbounded]
every_sense = np.r_[np.zeros(n), 5, np.zeros(n)].astype(np.intc)


def in_one_call(covariance, expected):
    """Minimises y'Sy with mu'y = 1 and every cap, which is quickest on few assets."""
    every_row[0] = expected
    return daqp.solve(covariance, np.zeros(n), every_row, every_upper, every_lower, every_sense)[0]


def ledoit_wolf(centred, products):
    """The shrinkage and the variance that it adds, from the products of either the assets or the days."""
    squares = np.einsum("ij,ij->j", centred, centred)
    trace, norm = squares.sum(), np.vdot(products, products)
    shrinkage = min(1, (squares @ squares - norm / bars) / (norm - trace**2 / n))
    return shrinkage, shrinkage * trace / n


def by_hand(solve):
    centred = returns - returns.mean(axis=1, keepdims=True)
    covariance = centred @ centred.T
    shrinkage, own = ledoit_wolf(centred, covariance)
    covariance *= 1 - shrinkage
    covariance.flat[:: n + 1] += own
    prior = delta * (covariance @ market)
    system = covariance.copy()
    system.flat[:: n + 1] *= 1 + doubt
    scaled = solve(covariance, prior + covariance @ dposv(system.T, views - prior, lower=1, overwrite_a=1)[1])
    return scaled / scaled.sum()


def by_factors():
    """Credence's method for more assets than days, which never forms the covariance."""
    loadings = returns - returns.mean(axis=1, keepdims=True)
    shrinkage, own = ledoit_wolf(loadings, loadings.T @ loadings)
    loadings *= np.sqrt(1 - shrinkage)
    variances = np.einsum("ij,ij->i", loadings, loadings) + own
    prior = delta * (loadings @ (market @ loadings) + own * market)
    roots = np.sqrt(own + doubt * variances)
    whitened, surprises = loadings / roots[:, None], (views - prior) / roots
    inner = whitened.T @ whitened
    inner.flat[:: bars + 1] += 1
    stakes = (surprises - whitened @ dposv(inner.T, surprises @ whitened, lower=1, overwrite_a=1)[1]) / roots

    def restricted(chosen):
        rows = loadings[chosen]
        covariance = rows @ rows.T
        covariance.flat[:: len(chosen) + 1] += own
        return covariance, lambda part: loadings @ (part @ rows)

    expected = prior + loadings @ (stakes @ loadings) + own * stakes
    scaled = shortlist(variances, expected, restricted)
    return scaled / scaled.sum()


def answer(package, work):
    timing, weights = timed(package, work)
    return {"timing": timing, "weights": weights}


tried = [answer("daqp", lambda: by_hand(solve)) for solve in (in_one_call, on_all_assets, on_a_shortlist)]
if n > bars:
    tried.append(answer("daqp", by_factors))
fastest = min(tried, key=lambda tries: tries["timing"]["seconds"])
fastest["timing"]["name"] = f"numpy and {fastest['timing']['name']}"
reply(answers=[fastest, answer("PyPortfolioOpt", with_pypfopt)])
