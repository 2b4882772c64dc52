import numpy as np
from harness import inputs, reply, timed
from trading import top_decile, trade

given = inputs()
days = given["days"].astype("datetime64[D]")
opens, close = (np.ascontiguousarray(given[name].reshape(-1, len(days)).T) for name in ("open", "close"))


def run(engine):
    if given["rule"] == "momentum":
        rows, weights = top_decile(days, close)
    else:
        rows, weights = np.arange(len(days)), np.full(close.shape, 0.9 / close.shape[1])
    portfolio = trade(rows, weights, opens, close, engine)
    return portfolio.value(engine=engine).iloc[-1], len(portfolio.order_records)


timings = {engine: timed("vectorbt", lambda: run(engine)) for engine in ("numba", "rust")}
engine = min(timings, key=lambda name: timings[name][0]["seconds"])
peer, (equity, fills) = timings[engine]
reply(peer={**peer, "name": f"{peer['name']} ({engine})"}, equity=equity, fills=fills)
