import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  BayesianRegressionAlpha,
  BlackLitterman,
  backtest,
  blackLitterman,
  covarianceOf,
  HmmRegimeAlpha,
  ManualViews,
  MarketCap,
  marketFromArrays,
  maxSharpe,
  sampleMarket,
} from "../../src/index.js";
import { History } from "../../src/market/history.js";
import { estimateCovariance } from "../../src/math/covariance/estimate-covariance.js";
import { toRows } from "../../src/math/linalg/matrix.js";
import { alphaOf, strategyWith } from "../support/runs.js";

const market = sampleMarket({ symbols: 5, years: 1.1 });
const [A, B, C] = market.symbols;
const STATED = { calibrate: false, maxTrackingError: Infinity };

/** The first rebalance, with one alpha for each list of insights. */
async function rebalance(lists, options = STATED, run = {}) {
  const alphas = lists.map((insights, i) => alphaOf(() => insights, { name: `alpha ${i}` }));
  const result = await backtest(strategyWith({ alphas, portfolio: new BlackLitterman(options) }), {
    market,
    ...run,
  });
  const [first] = result.attributions;
  return { ...first, result, shift: [...first.posterior].map((value, i) => value - first.prior[i]) };
}
const yearly = (symbol, expectedReturn, fields = {}) => ({
  symbol,
  expectedReturn,
  horizonBars: 252,
  ...fields,
});
const near = (values, digits = 9) => [...values].map((value) => expect.closeTo(value, digits));

test("no views gives the market portfolio", async () => {
  const data = sampleMarket({ symbols: 8, years: 3 });
  const own = await backtest(strategyWith({}), { market: data });
  const caps = await backtest(
    strategyWith({
      portfolio: new MarketCap(),
      universe: { warmUpBars: 253, select: ({ symbols }) => symbols },
    }),
    { market: data },
  );
  expect([...own.equity]).toEqual(near(caps.equity, 4));
});

describe("views as stated", () => {
  test.each([0, 0.5, 1])("confidence %d moves the posterior that share of the way", async (confidence) => {
    const { prior, posterior } = await rebalance([[yearly(A, 0.3, { confidence })]]);
    expect(posterior[0]).toBeCloseTo(prior[0] + confidence * (0.3 - prior[0]), 12);
  });

  test("one alpha on A and another on B agree with the function, each view on its own asset", async () => {
    const { posterior, marketWeights, alphas, shift } = await rebalance([
      [yearly(A, 0.3, { confidence: 0.7 })],
      [{ symbol: B, versus: C, expectedReturn: -0.05, horizonBars: 63, stdev: 0.1 }],
    ]);
    const covariance = toRows(
      estimateCovariance(new History(market, 252).alignedReturns(market.symbols, 252), {
        scale: 252,
      }).toMatrix(),
    );
    const views = [
      { weights: [1, 0, 0, 0, 0], expectedReturn: 0.3, confidence: 0.7 },
      { weights: [0, 1, -1, 0, 0], expectedReturn: -0.2, variance: 0.05 * 0.2 ** 2 },
    ];
    expect([...posterior]).toEqual(
      near(
        blackLitterman({ covariance, marketWeights: [...marketWeights], riskAversion: 2.5, tau: 0.05, views })
          .posterior,
      ),
    );
    expect(shift).toEqual(near(alphas[0].shift.map((value, i) => value + alphas[1].shift[i])));
    expect(alphas[0].shift[0]).toBeGreaterThan(0.05);
    expect(alphas[1].shift[1] - alphas[1].shift[2]).toBeLessThan(-0.05);
  });

  test("more symbols than days give what the functions do on the full covariance", async () => {
    const wide = sampleMarket({ symbols: 60, years: 0.15 });
    const [first] = wide.symbols;
    const options = { ...STATED, covariance: "ledoit-wolf", windowBars: 12, maxWeight: 0.1 };
    const lists = [[yearly(first, 0.2, { confidence: 0.3 })]];
    const { symbols, marketWeights, posterior, weights } = await rebalance(lists, options, { market: wide });
    const covariance = covarianceOf({
      returns: new History(wide, 12).alignedReturns(symbols, 12),
      scale: 252,
    });
    const views = [
      { weights: symbols.map((symbol) => +(symbol === first)), expectedReturn: 0.2, confidence: 0.3 },
    ];
    const expectedReturns = blackLitterman({ covariance, marketWeights, views }).posterior;
    expect(weights.filter((weight) => weight > 0).length).toBeGreaterThan(30);
    expect([...posterior]).toEqual(near(expectedReturns));
    expect([...weights]).toEqual(near(maxSharpe({ expectedReturns, covariance, maxWeight: 0.1 }), 6));
  });

  test("alphas with a view on every symbol give what nearly equal confidences do", async () => {
    const all = (phase, confidence, nudge) =>
      market.symbols.map((symbol, i) => ({
        symbol,
        score: Math.sin(i + phase),
        confidence: confidence + nudge * i,
      }));
    const options = { ...STATED, weightsFrom: "posterior" };
    const [equal, nearly] = await Promise.all(
      [0, 1e-12].map((nudge) =>
        rebalance([all(0, 0.3, nudge), [yearly(A, 0.1, { versus: B })], all(2, 0.8, nudge)], options),
      ),
    );
    expect(equal.alphas.map(({ shift }) => [...shift])).toEqual(
      nearly.alphas.map(({ shift }) => near(shift)),
    );
    expect([...equal.weights]).toEqual(near(nearly.weights, 7));
  });

  test("a one-bar view moves the posterior 1/21 as far as a 21-bar view at the same annual rate", async () => {
    const shiftOf = async (horizonBars) =>
      (await rebalance([[{ symbol: A, expectedReturn: (0.5 * horizonBars) / 252, horizonBars }]])).shift[0];
    expect((await shiftOf(21)) / (await shiftOf(1))).toBeCloseTo(21, 9);
    expect(await shiftOf(63)).toBeCloseTo(await shiftOf(21), 12);
  });

  test("the risk-free rate is taken off an absolute view once, and off a relative one never", async () => {
    const run = { riskFree: 0.04 };
    expect((await rebalance([[yearly(A, 0.1, { confidence: 1 })]], STATED, run)).posterior[0]).toBeCloseTo(
      0.06,
      12,
    );
    const { posterior } = await rebalance([[yearly(A, 0.1, { versus: B, confidence: 1 })]], STATED, run);
    expect(posterior[0] - posterior[1]).toBeCloseTo(0.1, 12);
  });

  test("a score is a tenth of the view's volatility over its horizon", async () => {
    const { shift } = await rebalance([[{ symbol: A, score: 0.5, horizonBars: 63, confidence: 1 }]]);
    const variance = estimateCovariance(new History(market, 252).alignedReturns(market.symbols, 252))
      .variances[0];
    expect(shift[0]).toBeCloseTo(4 * 0.5 * 0.1 * Math.sqrt(63 * variance), 12);
  });

  test("two alphas may be certain of the same thing", async () => {
    const view = [yearly(A, 0.1, { confidence: 1 })];
    expect((await rebalance([view, view])).posterior[0]).toBeCloseTo(0.1, 12);
  });

  test("certain views that contradict each other are refused by name", async () => {
    const certain = { confidence: 1 };
    await expect(rebalance([[yearly(A, 0.1, certain)], [yearly(A, 0.2, certain)]])).rejects.toThrow(
      /contradict.*alpha 0's view.*SIM01.*alpha 1's view/,
    );
    await expect(
      rebalance([
        [yearly(A, 0.1, certain), yearly(B, 0.1, certain), yearly(A, 0.1, { versus: B, ...certain })],
      ]),
    ).rejects.toThrow(/contradict.*SIM01 versus SIM02/);
  });

  test("a pair that disagrees with its absolute views pulls them apart, and a certain one is met", async () => {
    const spread = async (confidence) => {
      const { posterior } = await rebalance([
        [yearly(A, 0.1), yearly(B, 0.1), yearly(A, 0.2, { versus: B, confidence })],
      ]);
      return posterior[0] - posterior[1];
    };
    expect(await spread(0.5)).toBeGreaterThan((await spread(0)) + 0.02);
    expect(await spread(1)).toBeCloseTo(0.2, 12);
  });

  test("where no asset beats the risk-free rate, it holds minimum variance and says so", async () => {
    const { result, weights } = await rebalance([
      market.symbols.map((symbol) => yearly(symbol, -0.1, { confidence: 1 })),
    ]);
    expect(result.notes.join()).toMatch(/minimum.variance/);
    expect(weights.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
  });
});

test("five absolute views and the ten pairs that they imply give the posterior of the five", async () => {
  const numbers = (min, max, length) =>
    fc.array(fc.double({ min, max, noNaN: true }), { minLength: length, maxLength: length });
  await fc.assert(
    fc.asyncProperty(
      numbers(-0.3, 0.5, 5),
      numbers(0.05, 0.99, 15),
      fc.boolean(),
      async (returns, confidences, calibrate) => {
        const five = market.symbols.map((symbol, i) =>
          yearly(symbol, returns[i], { confidence: confidences[i] }),
        );
        const pairs = five.flatMap((a, i) =>
          five
            .slice(i + 1)
            .map((b) => yearly(a.symbol, a.expectedReturn - b.expectedReturn, { versus: b.symbol })),
        );
        const all = [...pairs.map((pair, i) => ({ ...pair, confidence: confidences[5 + i] })), ...five];
        expect([...(await rebalance([all], { calibrate })).posterior]).toEqual(
          near((await rebalance([five], { calibrate })).posterior),
        );
      },
    ),
    { numRuns: 20 },
  );
});

describe("by default", () => {
  test("a new alpha's lone positive score raises its asset's posterior and weight, modestly", async () => {
    for (const [i, symbol] of market.symbols.entries()) {
      const { shift, weights, marketWeights } = await rebalance([[{ symbol, score: 1 }]], {});
      expect(shift[i]).toBeGreaterThan(0);
      expect(weights[i] - marketWeights[i]).toBeGreaterThan(0.01);
      expect(weights[i] - marketWeights[i]).toBeLessThan(0.11);
    }
  });

  test("stated confidences only rank an alpha's views", async () => {
    const shiftOf = async (scale) =>
      (
        await rebalance(
          [
            [
              { symbol: A, score: 1, confidence: scale },
              { symbol: B, score: 1, confidence: scale / 4 },
            ],
          ],
          {},
        )
      ).shift;
    expect(await shiftOf(1)).toEqual(near(await shiftOf(0.1)));
    const [high, low] = await shiftOf(1);
    expect(high).toBeGreaterThan(2 * low);
  });

  test("ManualViews are taken at their word", async () => {
    const alphas = [new ManualViews([yearly(A, 0.3, { confidence: 1 })])];
    const [{ posterior, alphas: heard }] = (await backtest(strategyWith({ alphas }), { market }))
      .attributions;
    expect(posterior[0]).toBeCloseTo(0.3, 12);
    expect(heard).toMatchObject([{ name: "manual", calibrated: false, confidence: 1 }]);
  });

  test("alphas build their record for 756 bars before the first day, without trading", async () => {
    const data = sampleMarket({ symbols: 4, years: 6 });
    const days = [];
    const alpha = alphaOf(
      ({ history }) => [{ symbol: A, score: Math.sin(days.push(history.tradingDays - 1)) }],
      { schedule: "daily" },
    );
    const result = await backtest(strategyWith({ alphas: [alpha] }), {
      market: data,
      from: data.dates[1400],
    });
    expect(days[0]).toBe(1400 - 756);
    expect(result.insights[0].date).toBe(data.dates[1400]);
    expect(result.trades[0].date).toBe(data.dates[1401]);
    expect(result.attributions[0].alphas[0].recordSize).toBeGreaterThan(500);
  });
});

test("a view with a leg outside the universe is dropped whole and counted", async () => {
  const { shift, result } = await rebalance([[yearly(A, 0.3, { versus: C })]], STATED, { symbols: [A, B] });
  expect(shift).toEqual([0, 0]);
  expect(result.notes[0]).toMatch(/2 of 2 rebalances.*dropped.*\(2 in all\)/);
});

test("marketWeights stand in for caps", async () => {
  const { weights } = await rebalance([], { marketWeights: { [A]: 60, [B]: 40 } }, { symbols: [A, B] });
  expect([...weights]).toEqual(near([0.6, 0.4]));
  await expect(rebalance([], { marketWeights: { [A]: 1 } })).rejects.toThrow(/no weight for SIM02/);
});

test("viewDamping lets a view in by degrees", async () => {
  const views = [[{ symbol: A, score: 1 }]];
  const [whole, damped] = [await rebalance(views), await rebalance(views, { ...STATED, viewDamping: 0.75 })];
  expect(damped.shift[0]).toBeCloseTo(whole.shift[0] / 4, 12);
  const second = ({ result }) => result.attributions[1].alphas[0].shift[0];
  expect(second(damped)).toBeCloseTo(0.75 * damped.shift[0] + 0.25 * second(whole), 12);
});

test("weights may use the posterior covariance", async () => {
  const options = { ...STATED, weightsFrom: "posterior", tau: 1 };
  const views = [[{ symbol: A, score: 0.3 }]];
  expect((await rebalance(views, options)).weights[0]).toBeGreaterThan(
    (await rebalance(views)).weights[0] + 0.01,
  );
  const { weights, marketWeights } = await rebalance([], options);
  expect([...weights]).toEqual(near(marketWeights));
});

describe.each(["ledoit-wolf", "sample", "exponential"])(
  "with the %s covariance, weights stay finite",
  (covariance) => {
    const closes = market.securities.map(({ close }) => close);
    test.each([
      ["a duplicate column", { A: closes[0], B: closes[0], C: closes[1] }, {}],
      ["a constant price", { A: closes[0], B: closes[0].map(() => 7), C: closes[1] }, {}],
      [
        "5 assets and 3 returns",
        Object.fromEntries(closes.map((close, i) => ["ABCDE"[i], close.slice(0, 40)])),
        { windowBars: 3 },
      ],
    ])("on %s", async (_, prices, options) => {
      const alpha = alphaOf(({ symbols }) => symbols.map((symbol, i) => ({ symbol, score: Math.cos(i) })));
      const strategy = strategyWith({
        alphas: [alpha],
        portfolio: new BlackLitterman({ covariance, ...options }),
        rebalance: 5,
      });
      const { attributions } = await backtest(strategy, { market: marketFromArrays(prices) });
      expect(attributions.map(({ weights }) => weights.reduce((a, b) => a + b))).toEqual(
        near(
          attributions.map(() => 1),
          6,
        ),
      );
    });
  },
);

test("options are checked", () => {
  expect(() => new BlackLitterman({ maxWeight: 35 })).toThrow(/maxWeight is 35/);
  expect(() => new BlackLitterman({ maxWieght: 0.3 })).toThrow(/no option "maxWieght"/);
});

test.each([
  ["HMM", () => new HmmRegimeAlpha({ minWindowBars: 252, meanPriorBars: 1e9 })],
  ["regression", () => new BayesianRegressionAlpha()],
])("the risk-free rate is no surprise to the %s alpha", async (_, create) => {
  const shiftAt = async (riskFree) => {
    const strategy = strategyWith({ alphas: [create()], portfolio: new BlackLitterman(STATED) });
    return (await backtest(strategy, { market, riskFree })).attributions[0].alphas[0].shift;
  };
  expect([...(await shiftAt(0.1))]).toEqual(near(await shiftAt(0), 2));
});
