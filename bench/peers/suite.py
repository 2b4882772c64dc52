"""Runs each rule in every peer that can. A peer's time is that of the fastest way to the weights, and its own to trade them."""

from types import SimpleNamespace

import numpy as np
from harness import inputs, reply, timed
from suite_engines import ON_ANY_DAYS, ON_EVERY_DAY
from suite_stops import answer_stops
from suite_weights import WAYS

given = inputs()
days = given["days"].astype("datetime64[D]")
by_symbol = {name: given[name].reshape(-1, len(days)) for name in ("open", "high", "low", "close", "volume")}
prices = SimpleNamespace(
    days=days,
    symbols=[f"S{id:03}" for id in range(len(by_symbol["close"]))],
    close_by_symbol=by_symbol["close"],
    **{name: np.ascontiguousarray(values.T) for name, values in by_symbol.items()},
)


def answer_weights(rule):
    ways = [(package, *timed(package, lambda: work(prices), runs)) for package, work, runs in WAYS[rule]]
    source, weighing, (rows, weights) = min(ways, key=lambda way: way[1]["seconds"])
    best = {}
    for package, variant, prepare in ON_ANY_DAYS + (ON_EVERY_DAY if rows[-1] - rows[0] + 1 == len(rows) else []):
        run = prepare(prices, given["fee"])
        trading, growth = timed(package, lambda: run(rows, weights))
        timing = {"name": f"{source} and {trading['name']}{variant}", "seconds": weighing["seconds"] + trading["seconds"]}
        if package not in best or timing["seconds"] < best[package]["timing"]["seconds"]:
            best[package] = {"timing": timing, "growth": growth}
    return list(best.values())


reply(**{rule: answer_stops(prices, given["fee"]) if rule == "stops" else answer_weights(rule) for rule in given["rules"]})
