import fc from "fast-check";
import { filter, firstValueFrom, lastValueFrom, take, toArray } from "rxjs";
import { describe, expect, test } from "vitest";
import {
  backtest,
  compare,
  EqualWeight,
  ImmediateExecution,
  InsightWeighting,
  marketFromArrays,
  Strategy,
  sampleMarket,
  stream,
} from "../../src/index.js";
import { alphaOf, fillsOf, runOn, scripted, strategyWith } from "../support/runs.js";

const flat = (bars) => Array(bars).fill(10);

/** For each daily rebalance, what the portfolio model saw. */
async function seenBy(
  prices,
  alphas,
  view = ({ insights }) => insights.map(({ alpha, symbol, score }) => `${alpha} ${symbol} ${score}`),
) {
  const seen = [];
  const targets = (context) => {
    seen.push(view(context));
    return new Map();
  };
  await runOn(prices, { alphas, portfolio: { targets }, rebalance: "daily" });
  return seen;
}

describe("schedules", () => {
  const rebalancesOf = async (rebalance) =>
    (
      await runOn({ A: flat(70) }, { portfolio: new EqualWeight(), rebalance }, { from: "2020-01-15" })
    ).targets.map(({ date }) => date.slice(5));

  test("are due on the first day and at the start of each period", async () => {
    expect(await rebalancesOf("monthly")).toEqual(["01-15", "02-03", "03-02", "04-01"]);
    expect(await rebalancesOf("quarterly")).toEqual(["01-15", "04-01"]);
    expect((await rebalancesOf("weekly")).slice(0, 3)).toEqual(["01-15", "01-20", "01-27"]);
    expect(await rebalancesOf(25)).toEqual(["01-15", "02-19", "03-25"]);
  });

  test("wait for a day on which something in the universe trades", async () => {
    const market = marketFromArrays({ A: [10, 10, Number.NaN, Number.NaN, 10, 10], COIN: flat(6) });
    const holding = (symbol) =>
      strategyWith({ universe: [symbol], portfolio: new EqualWeight(), rebalance: 3 });
    const [result] = (await compare(["A", "COIN"].map(holding), { market, baselines: false })).portfolios;
    expect(result.targets.map(({ date }) => date)).toEqual(["2020-01-01", "2020-01-07"]);
    expect(result.trades).toHaveLength(1);
  });

  test("are all that trades: a daily alpha causes none in between", async () => {
    const alpha = alphaOf(
      ({ history }) => [{ symbol: "A", score: history.tradingDays % 2 ? 1 : -1, weight: 0.5 }],
      { schedule: "daily" },
    );
    const result = await runOn({ A: flat(10) }, { alphas: [alpha], portfolio: new InsightWeighting() });
    expect([result.insights.length, result.trades.length]).toEqual([10, 1]);
  });
});

describe("insights", () => {
  const once = (insights, fields) => alphaOf(({ date }) => (date === "2020-01-01" ? insights : []), fields);

  test("last for their horizon, or else until the alpha's next update", async () => {
    const alphas = [
      once([{ symbol: "A", score: 1, horizonBars: 3 }]),
      once([{ symbol: "A", score: -1 }], { name: "open", schedule: 2 }),
    ];
    expect(await seenBy({ A: flat(4) }, alphas)).toEqual([
      ["test A 1", "open A -1"],
      ["test A 1", "open A -1"],
      ["test A 1"],
      [],
    ]);
  });

  test("replace those of the same alpha on the same subject only", async () => {
    const update = ({ history }) =>
      history.tradingDays === 1
        ? [
            { symbol: "A", score: 0.1, horizonBars: 9 },
            { symbol: "A", versus: "B", score: 0.2, horizonBars: 9 },
          ]
        : [{ symbol: "A", score: 0.3, horizonBars: 9 }];
    expect((await seenBy({ A: flat(2), B: flat(2) }, [alphaOf(update)]))[1]).toEqual([
      "test A 0.2",
      "test A 0.3",
    ]);
  });

  test.each([
    [{ symbol: "A", score: Number.NaN }, /score of NaN/],
    [{ symbol: "A", score: 1, horizon: 5 }, /"horizon", where "horizonBars" is meant/],
    [{ symbol: "A", score: 1, confidance: 1 }, /"confidence" is meant/],
    [{ symbol: "A", score: 2 }, /outside -1 to 1/],
    [{ symbol: "A", expectedReturn: 0.1 }, /needs horizonBars/],
    [{ symbol: "A", expectedReturn: -5, horizonBars: 1 }, /not a possible return/],
    [{ symbol: "A", score: 1, expectedReturn: 0.1, horizonBars: 1 }, /not both/],
    [{ symbol: "A", score: 1, confidence: 90 }, /confidence of 90/],
    [{ symbol: "A", score: 1, horizonBars: 0.5 }, /horizonBars of 0.5/],
    [{ symbol: "A", versus: "A", score: 1 }, /versus itself/],
    [{ symbol: "AA", score: 1 }, /AA, which is not in the data/],
  ])("%o stops the run with the alpha, symbol and date", async (insight, fault) => {
    const failure = seenBy({ A: flat(2) }, [once([insight])]);
    await expect(failure).rejects.toThrow(fault);
    await expect(failure).rejects.toThrow(/On 2020-01-01, the alpha "test" gave an insight on A/);
  });

  test("are copied, so an alpha that reuses its object changes nothing", async () => {
    const reused = { symbol: "A", score: 0 };
    const alpha = alphaOf(({ history }) => [Object.assign(reused, { score: history.tradingDays / 10 })]);
    const { insights } = await runOn(
      { A: flat(2) },
      { alphas: [alpha], portfolio: scripted({}), rebalance: "daily" },
    );
    expect(insights.map(({ score }) => score)).toEqual([0.1, 0.2]);
  });
});

describe("warm-up and universe", () => {
  const prices = { OLD: flat(70), NEW: [...Array(65).fill(Number.NaN), ...flat(5)] };
  const needing = (warmUpBars) => ({
    alphas: [alphaOf(({ symbols }) => symbols.map((symbol) => ({ symbol, score: 1 })), { warmUpBars })],
    portfolio: new InsightWeighting(),
    rebalance: "daily",
  });

  test("a symbol with 5 of the 60 bars needed is left out", async () => {
    const result = await runOn(prices, needing(60));
    expect(result.dates[0]).toBe("2020-03-24");
    expect(new Set(result.insights.map(({ symbol }) => symbol))).toEqual(new Set(["OLD"]));
  });

  test("too early a start is refused with the first date that works", async () => {
    await expect(runOn(prices, needing(60), { from: "2020-02-03" })).rejects.toThrow(
      /60 bars.*first date that works is 2020-03-24/,
    );
    await expect(runOn(prices, needing(99))).rejects.toThrow(/99 bars, which the data never gives/);
  });

  test("alphas learn of listings and delistings on the day, and not of halts", async () => {
    const changes = [];
    const alpha = alphaOf(() => [], { onUniverseChanged: (change) => changes.push(change) });
    const seen = await seenBy(
      { A: [1, Number.NaN, 1, 1], B: [1, 1], C: [Number.NaN, 1, 1, 1] },
      [alpha],
      ({ slice }) => slice.symbols.join(""),
    );
    expect(seen).toEqual(["AB", "BC", "AC", "AC"]);
    expect(changes).toEqual([
      { added: ["A", "B"], removed: [] },
      { added: ["C"], removed: [] },
      { added: [], removed: ["B"] },
    ]);
  });

  test("the benchmark is left out unless named", async () => {
    const bought = async (universe) =>
      (
        await runOn(
          { A: flat(2), SPY: flat(2) },
          { portfolio: new EqualWeight(), universe },
          { benchmark: "SPY" },
        )
      ).trades.map(({ symbol }) => symbol);
    expect([await bought(undefined), await bought(["SPY"])]).toEqual([["A"], ["SPY"]]);
    await expect(bought(["SYP"])).rejects.toThrow(/universe names SYP, which is not in the data/);
  });

  test("the data's membership bounds the default universe", async () => {
    const base = marketFromArrays({ A: flat(3), B: flat(3) });
    const membership = [
      { symbol: "A", start: -Infinity, end: base.days[1] },
      { symbol: "B", start: base.days[1], end: Infinity },
    ];
    const result = await runOn(
      { A: [1] },
      { portfolio: new EqualWeight(), rebalance: "daily" },
      { market: { ...base, membership } },
    );
    expect(fillsOf(result)).toEqual([
      ["A", 1000, 10],
      ["A", -1000, 10],
      ["B", 1000, 10],
    ]);
  });
});

test("a risk model changes only the symbols that it names", async () => {
  const risk = [{ adjust: ({ slice }) => new Map(slice.date === "2020-01-02" ? [["A", 0]] : []) }];
  const result = await runOn({ A: flat(4), B: flat(4) }, { portfolio: new EqualWeight(), risk });
  expect(fillsOf(result)).toEqual([
    ["A", 500, 10],
    ["B", 500, 10],
    ["A", -500, 10],
  ]);
});

describe("the stream", () => {
  const market = sampleMarket({ symbols: 6, years: 1.5 });
  const momentum = ({ symbols, history }) =>
    symbols.map((symbol) => ({ symbol, score: Math.tanh(history.trailingReturn(symbol, 20)) }));
  const using = (...updates) =>
    strategyWith({
      alphas: updates.map((update, i) => alphaOf(update, { name: `alpha ${i}`, warmUpBars: 21 })),
      portfolio: new InsightWeighting(),
    });

  test("an async alpha gives the result of a synchronous one", async () => {
    const slow = (slice) => new Promise((resolve) => setTimeout(() => resolve(momentum(slice)), 1));
    expect(await backtest(using(slow, momentum, slow), { market })).toEqual(
      await backtest(using(momentum, momentum, momentum), { market }),
    );
    await expect(
      backtest(
        using(() => Promise.reject(new Error("offline"))),
        { market },
      ),
    ).rejects.toThrow("offline");
  });

  test("an alpha that sorts its window or its symbols in place changes nothing else", async () => {
    const vandal = ({ symbols, history }) => {
      for (const symbol of symbols.reverse()) history.closes(symbol, 99).sort();
      return [];
    };
    expect((await backtest(using(vandal, momentum), { market })).equity).toEqual(
      (await backtest(using(momentum), { market })).equity,
    );
  });

  test("is cold, synchronous where it can be, and tells all of the result", async () => {
    const events = [];
    const run = stream(using(momentum), { market });
    run.subscribe((event) => events.push(event));
    const result = await backtest(using(momentum), { market });
    const of = (type) => events.filter((event) => event.type === type);
    expect(of("close").map(({ equity }) => equity)).toEqual([...result.equity]);
    expect(of("trade")).toMatchObject(result.trades);
    expect(of("targets")).toMatchObject(result.targets);
    expect(await lastValueFrom(run.pipe(toArray()))).toEqual(events);
  });

  test.each([
    ["synchronous", (value) => value],
    ["async", async (value) => value],
  ])("unsubscribing stops a %s run", async (_, wrap) => {
    let updates = 0;
    const counting = strategyWith({
      alphas: [alphaOf(() => wrap(Array(updates++).slice(0, 0)))],
      portfolio: new EqualWeight(),
      rebalance: "daily",
    });
    await lastValueFrom(
      stream(counting, { market }).pipe(
        filter(({ type }) => type === "close"),
        take(3),
      ),
    );
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(updates).toBe(3);
  });

  test("bad options are an error of the stream", async () => {
    await expect(firstValueFrom(stream(using(momentum), { market, feeBsp: 1 }))).rejects.toThrow(
      /no option "feeBsp"/,
    );
  });
});

describe("parameters", () => {
  class Tuned extends Strategy {
    size = this.parameter("size", 0.5);
    flags = [this.parameter("on", true), this.parameter("code", "x")];
    portfolio = scripted({ A: this.size });
  }
  const market = marketFromArrays({ A: flat(2) });

  test("take the type of their default", async () => {
    const result = await backtest(Tuned, { market, param: { size: "0.25", on: "false", code: "007" } });
    expect(result.parameters).toEqual({ size: 0.25, on: false, code: "007" });
    expect(new Tuned().size).toBe(0.5);
  });

  test("reach a function too", async () => {
    const result = await backtest(({ size }) => new (strategyWith({ portfolio: scripted({ A: size }) }))(), {
      market,
      param: { size: "0.1" },
    });
    expect(result.targets[0].weights.get("A")).toBe(0.1);
  });

  test("are refused if misspelt or mistyped", async () => {
    await expect(backtest(Tuned, { market, param: { sise: 1 } })).rejects.toThrow(
      'no parameter "sise". Its parameters are: size, on, code.',
    );
    await expect(backtest(Tuned, { market, param: { size: "big" } })).rejects.toThrow(
      /size is "big", but must be a number/,
    );
  });
});

test.each([
  [{ portfolio: EqualWeight }, /Write "new EqualWeight\(\)"/],
  [{ alpha: [alphaOf(() => [])] }, /sets "alpha" and not "alphas"/],
  [{ rebalance: undefined, rebalence: "daily" }, /not "rebalance"/],
  [{ rebalance: "Monthly" }, /rebalance is "Monthly"/],
  [{ alphas: [alphaOf(() => []), alphaOf(() => [])] }, /Two alphas are named "test"/],
  [{ alphas: [alphaOf(() => {})], portfolio: new EqualWeight() }, /not an array of insights/],
  [{ portfolio: { targets: () => ({ A: 1 }) } }, /did not return a Map/],
  [{ portfolio: scripted({ A: 35 }) }, /Write 35% as 0.35/],
  [{ portfolio: scripted({ A: Number.NaN }) }, /A has a target of NaN/],
])("a strategy's mistake is named: %#", async (fields, message) => {
  await expect(runOn({ A: flat(2) }, fields)).rejects.toThrow(message);
});

test("each day's symbols are those with a bar and their warm-up, whatever a stage did to the last list", async () => {
  // Two halts at the most, which never begin on the same day for both symbols: more would look like holidays.
  const halted = (parity) =>
    fc
      .array(fc.integer({ min: 0, max: 14 }), { maxLength: 2 })
      .map((halts) =>
        Array.from({ length: 30 }, (_, day) => (halts.includes((day - parity) / 2) ? Number.NaN : 1)),
      );
  await fc.assert(
    fc.asyncProperty(halted(0), halted(1), fc.integer({ min: 0, max: 8 }), async (B, C, warmUpBars) => {
      const prices = { A: B.map(() => 1), B, C };
      const seen = [];
      const update = ({ symbols, history }) => {
        seen.push([history.tradingDays, symbols.splice(0)]);
        return [];
      };
      const alphas = [alphaOf(update, { warmUpBars })];
      await runOn(prices, { alphas, portfolio: new InsightWeighting(), rebalance: "daily" });
      const isReady = (closes, days) =>
        closes[days - 1] === 1 && closes.slice(0, days).filter((close) => close === 1).length >= warmUpBars;
      expect(seen).toHaveLength(31 - Math.max(warmUpBars, 1));
      expect(seen).toEqual(
        seen.map(([days]) => [days, Object.keys(prices).filter((symbol) => isReady(prices[symbol], days))]),
      );
    }),
  );
});

test("an execution model may keep the targets of a risk model that reuses its Map", async () => {
  const exits = new Map();
  const adjust = ({ slice }) => {
    exits.clear();
    return slice.history.tradingDays === 4 ? exits.set("A", 0) : exits;
  };
  let yesterdays = new Map();
  const orders = (context) => {
    const late = new ImmediateExecution().orders({ ...context, targets: yesterdays });
    yesterdays = context.targets;
    return late;
  };
  const stages = { portfolio: new EqualWeight(), risk: [{ adjust }], execution: { orders } };
  expect(fillsOf(await runOn({ A: new Array(7).fill(100) }, stages))).toEqual([
    ["A", 100, 100],
    ["A", -100, 100],
  ]);
});
