import numpy as np
import talib
import vectorbt as vbt
from harness import inputs, reply, timed
from trading import trade

given = inputs()
by_symbol = given["close"].reshape(-1, len(given["days"]))
opens, close = (np.ascontiguousarray(given[name].reshape(by_symbol.shape).T) for name in ("open", "close"))
rows = np.arange(199, len(close))


def with_own_indicators():
    # An exponential average with a span of 27 is Wilder's of 14.
    fast, slow = (vbt.MA.run(close, window).ma.values for window in (50, 200))
    return (fast > slow) & (vbt.RSI.run(close, 27, ewm=True).rsi.values < 70)


def with_talib():
    return np.array([(talib.SMA(x, 50) > talib.SMA(x, 200)) & (talib.RSI(x, 14) < 70) for x in by_symbol]).T


def run(find_rising, engine):
    rising = find_rising()[rows]
    weights = rising / np.maximum(rising.sum(axis=1, keepdims=True), 1)
    return trade(rows, weights, opens, close, engine).value(engine=engine).iloc[-1], rising.sum()


def fastest(find_rising, label):
    timings = {engine: timed("vectorbt", lambda: run(find_rising, engine)) for engine in ("numba", "rust")}
    engine = min(timings, key=lambda name: timings[name][0]["seconds"])
    peer, result = timings[engine]
    return {**peer, "name": f"{peer['name']} ({engine}){label}"}, result


alone, _ = fastest(with_own_indicators, "")
helped, (equity, views) = fastest(with_talib, " with TA-Lib")
reply(alone=alone, helped=helped, equity=equity, views=views)
