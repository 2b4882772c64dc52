"""bench/strategies/regimes.ts and its baselines as a whole job: python main-job.py <folder> <first day> <engine>."""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from hmmlearn.hmm import GaussianHMM
from pypfopt import BlackLittermanModel, EfficientFrontier
from sklearn.covariance import ledoit_wolf
from trading import month_starts, trade

folder, first_day, engine = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
files = {file.stem: pd.read_csv(file, index_col=0, parse_dates=True) for file in sorted(folder.glob("prices/*.csv"))}
close = pd.DataFrame({symbol: bars["Adj Close"] for symbol, bars in files.items()})
opens = pd.DataFrame({symbol: bars["Open"] * bars["Adj Close"] / bars["Close"] for symbol, bars in files.items()})
snapshots = pd.read_csv(folder / "securities.csv", parse_dates=["date"]).pivot(index="date", columns="symbol", values="market_cap")
prices_then = close.reindex(snapshots.index, method="ffill").bfill()
caps = ((snapshots / prices_then).ffill().reindex(close.index, method="ffill") * close)[close.columns].to_numpy()
returns = close.pct_change().to_numpy()
bars = close.notna().cumsum().to_numpy()


def best_sharpe(expected, covariance):
    frontier = EfficientFrontier(expected, covariance, solver="CLARABEL")
    frontier.max_sharpe(risk_free_rate=0) if expected.max() > 0 else frontier.min_volatility()
    return np.clip(frontier.weights, 0, 1)


def cap_weights(row, held):
    known = np.where(np.isnan(caps[row, held]), np.nanmin(caps[row, held]), caps[row, held])
    return known / known.sum()


rows = month_starts(close.index.to_numpy(), close.index.searchsorted(first_day))
weights = np.zeros((4, len(rows), close.shape[1]))
model, modelled = None, None
for i, row in enumerate(rows):
    listed, warm, ready = bars[row] > 0, bars[row] > 252, bars[row] > 504
    window = np.log1p(returns[row + 1 - min(1260, bars[row, ready].min() - 1) : row + 1, ready])
    if modelled != ready.sum():
        # The faster "scaling" underflows on dozens of assets.
        way = "scaling" if ready.sum() < 10 else "log"
        priors = dict(startprob_prior=2, transmat_prior=2, means_weight=1, covars_weight=ready.sum() + 5, covars_prior=5 * np.cov(window.T))
        model = GaussianHMM(4, "full", n_iter=20, implementation=way, random_state=0, **priors).fit(window)
        model.init_params, model.n_iter, modelled = "", 1, ready.sum()
    else:
        model.fit(window)
    state, days_in_state = model.predict_proba(window)[-1], 0
    for _ in range(21):
        state = state @ model.transmat_
        days_in_state += state
    year = returns[row - 251 : row + 1, warm]
    covariance = 252 * ledoit_wolf(year)[0]
    views = BlackLittermanModel(
        covariance, pi=2.5 * covariance @ cap_weights(row, warm), P=np.eye(warm.sum())[ready[warm]],
        Q=12 * np.expm1(days_in_state @ model.means_),
    )
    weights[0, i, warm] = best_sharpe(views.bl_returns().to_numpy(), covariance)
    weights[1, i, listed] = 1 / listed.sum()
    weights[2, i, listed] = cap_weights(row, listed)
    weights[3, i, warm] = best_sharpe(252 * year.mean(axis=0), 252 * np.cov(year.T))

filled = [table.bfill().to_numpy() for table in (opens, close)]
growth = [trade(rows, each, *filled, engine, fees=0.0006).value(engine=engine).iloc[-1] / 1e6 for each in weights]
print(json.dumps({"name": f"hmmlearn, PyPortfolioOpt, vectorbt ({engine})", "growth": growth[1]}))
