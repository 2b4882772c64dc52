import os

os.environ["POLARS_MAX_THREADS"] = "1"

import numpy as np
import pandas as pd
import polars as pl
import qweave
from alphalens import performance, utils
from harness import inputs, reply, timed

HORIZONS = [1, 5, 21, 63]
given = inputs()
days = pd.to_datetime(given["days"].astype("datetime64[D]"))
opens, close = (pd.DataFrame(given[name].reshape(-1, len(days)).T, days).add_prefix("S") for name in ("open", "close"))
factor = close.pct_change(21)

# Both are handed the factor ready-made, in the shape that they take.
stacked = factor.stack().dropna().rename_axis(["date", "asset"])
panel = pl.DataFrame(
    {
        "asset": np.repeat(list(close.columns), len(days)),
        "date": np.tile(given["days"], close.shape[1]),
        "open": given["open"],
        "factor": factor.values.T.ravel(),
    }
)


def with_qweave():
    labelled = qweave.with_labels(panel, "asset", "date", HORIZONS, entry_col="open", exit_col="open")
    return qweave.evaluate(labelled, "asset", "date", ["factor"], quantiles=5).summary["rank_ic_mean"][-1]


def with_alphalens():
    data = utils.get_clean_factor_and_forward_returns(stacked, opens.shift(-1).iloc[:-1], periods=HORIZONS, filter_zscore=None)
    performance.mean_return_by_quantile(data)
    return performance.mean_information_coefficient(data).iloc[-1]


results = [(timed("qweave", with_qweave), 2), (timed("alphalens-reloaded", with_alphalens, runs=1), 40)]
reply(peers=[{"peer": peer, "target": target, "rankIc": rank_ic} for (peer, rank_ic), target in results])
