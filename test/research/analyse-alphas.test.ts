import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  analyseAlphas,
  backtest,
  InsightWeighting,
  marketFromArrays,
  Random,
  Signal,
  SignalAlpha,
  sampleMarket,
} from "../../src/index.js";
import { runCommand } from "../support/command.js";
import { fixture, folderWith } from "../support/files.js";
import { gap } from "../support/matrices.js";
import { alphaOf, strategyWith } from "../support/runs.js";

const { close } = Signal;
const study = async (alphas, market, options = {}) =>
  (await analyseAlphas(strategyWith({ alphas, rebalance: "daily" }), { market, ...options })).alphas;

/** An alpha that gives each symbol the score that `find` has for it and the day, or none for `null`. */
const scoring = (find, name = "test") =>
  alphaOf(
    ({ symbols, history }) =>
      symbols.flatMap((symbol) => {
        const score = find(symbol, history.tradingDays - 1);
        return score === null ? [] : { symbol, score };
      }),
    { name },
  );

test("the figures are those of alphalens", async () => {
  const { symbols, horizons } = fixture("alpha-study");
  const prices = Object.entries(symbols).map(([symbol, { open, sector }]) => [
    symbol,
    { open, close: open.map(() => 1), sector },
  ]);
  const alpha = scoring((symbol, day) => symbols[symbol].factor[day] && symbols[symbol].factor[day] / 100);
  const [ours] = await study([alpha], marketFromArrays(Object.fromEntries(prices)), {
    horizons: [5, 1],
    quantiles: 4,
  });
  horizons.forEach((theirs, at) => {
    const { rankIc, quantileReturns, topTurnover, bottomTurnover, spread, breakEvenBps } = ours.horizons[at];
    const sectorIcs = ours.sectors.map((sector) => sector.horizons[at].rankIc);
    const figures = [
      rankIc,
      quantileReturns,
      topTurnover,
      bottomTurnover,
      sectorIcs,
      ours.sectorNeutral[at].rankIc,
    ];
    expect(gap(figures, Object.values(theirs))).toBeLessThan(1e-12);
    expect(spread).toBeCloseTo(theirs.quantileReturns[3] - theirs.quantileReturns[0], 12);
    expect((breakEvenBps / 1e4) * 2 * (topTurnover + bottomTurnover)).toBeCloseTo(spread, 12);
  });
  expect(ours.coverage).toBe(1 - 20 / (50 * 16));
});

test("a symbol that is delisted stays in, with what its holders were paid", async () => {
  const flat = Array(9).fill(10);
  const base = marketFromArrays({ A: flat, B: flat.map((price, day) => price + day), GONE: [10, 10, 8] });
  const securities = base.securities.map((each) =>
    each.symbol === "GONE" ? { ...each, delistingReturn: -0.5 } : each,
  );
  const alpha = scoring((symbol, day) => (day > 0 ? null : { GONE: -1, A: 0.1, B: 1 }[symbol]));
  const [{ horizons }] = await study([alpha], { ...base, securities }, { horizons: [5], quantiles: 3 });
  expect(gap(horizons[0].quantileReturns, [-0.6, 0, 16 / 11 - 1])).toBeLessThan(1e-12);
});

/** Each day's return is noise, plus the two hidden numbers that the symbol had two days before. */
function plantedMarket(days = 400) {
  const random = new Random("planted");
  const draw = () => Array.from({ length: days }, () => random.uniform() - 0.5);
  const hidden = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`S${i}`, [draw(), draw()]]));
  const prices = Object.entries(hidden).map(([symbol, [a, b]]) => {
    let price = 100;
    return [
      symbol,
      a.map(
        (_, day) => (price *= 1 + (day < 2 ? 0 : 0.02 * (a[day - 2] + b[day - 2])) + 0.01 * random.normal()),
      ),
    ];
  });
  return { hidden, market: marketFromArrays(Object.fromEntries(prices)) };
}

test("it finds skill, its decay, and what a copy does not add", async () => {
  const { hidden, market } = plantedMarket();
  const alphas = [
    scoring((symbol, day) => hidden[symbol][0][day], "first"),
    scoring((symbol, day) => -(hidden[symbol][0][day] ** 3), "mirror"),
    scoring((symbol, day) => hidden[symbol][1][day], "second"),
  ];
  const [first, mirror, second] = await study(alphas, market, { horizons: [1, 5] });
  expect(first).toMatchObject({
    horizonBars: 1,
    isSignificant: true,
    addedRankIc: 0,
    correlations: { mirror: -1 },
  });
  expect([first.verdict, mirror.verdict]).toEqual([
    expect.stringMatching(/^Shows skill/),
    expect.stringMatching(/^Predicts the wrong way/),
  ]);
  expect(first.decay.map(({ rankIc }) => Math.abs(rankIc) > 0.1)).toEqual([true, false, false]);
  expect(second.addedRankIc).toBeGreaterThan(0.9 * second.horizons[0].rankIc);
  expect(Math.abs(second.correlations.first)).toBeLessThan(0.05);
  expect(first.horizons[0].years.map(({ year }) => year)).toEqual([2020, 2021]);
});

test("picks, and a signal that is true or false, are compared with the symbols that they pass over", async () => {
  const { hidden, market } = plantedMarket(60);
  const picks = scoring((symbol, day) => (hidden[symbol][0][day] > 0 ? 1 : null));
  const [{ horizons }] = await study([picks], market, { horizons: [1] });
  expect(horizons[0].spread).toBeGreaterThan(0.005);
  const rising = close.change().above(0);
  const own = alphaOf(
    ({ symbols, history }) => symbols.map((symbol) => ({ symbol, score: history.read(rising, symbol) })),
    { warmUpBars: 2 },
  );
  const [column, objects] = await study([new SignalAlpha("rising", rising), own], market, {
    horizons: [1],
    from: "2020-01-06",
  });
  expect(column.horizons[0].rankIc).toBeCloseTo(objects.horizons[0].rankIc, 12);
});

test("a run reports the same rank IC, and neither looks beyond the last day", async () => {
  const strategy = strategyWith(() => ({
    alphas: [new SignalAlpha("trend", close.change(40))],
    portfolio: new InsightWeighting(),
  }));
  const options = { market: sampleMarket({ symbols: 8, years: 3 }), to: "2014-03-14" };
  const [{ rankIc }] = (await backtest(strategy, options)).alphaSummaries;
  const [alpha] = (await analyseAlphas(strategy, options)).alphas;
  expect(alpha.horizonBars).toBe(21);
  expect(alpha.horizons[2].rankIc).toBe(rankIc);
  expect(alpha.history.rankIc.dates.at(-1)).toBe("2014-02-03");
});

test("an alpha with too little to judge is told so, and bad input is refused", async () => {
  const market = marketFromArrays({ A: [1, 2, 3, 4], B: [2, 1, 2, 1] });
  const [alpha] = await study([new SignalAlpha("few", close)], market);
  expect(alpha).toMatchObject({ isSignificant: false, verdict: expect.stringMatching(/^No verdict/) });
  await expect(study([], market)).rejects.toThrow(/has no alphas/);
  await expect(study([], market, { horizons: [0] })).rejects.toThrow(/horizons.0 is 0/);
  await expect(study([], market, { feeBps: 1 })).rejects.toThrow(/no option "feeBps"/);
});

test("the command prints JSON and writes a page", async () => {
  const code = `import { Signal, SignalAlpha, Strategy } from "credence";
    export default class Mine extends Strategy { alphas = [new SignalAlpha("<b>", Signal.returns)]; }`;
  const cwd = folderWith({ "mine.ts": code });
  const { stdout } = await runCommand(
    "alpha mine.ts --horizons 1,21 --quantiles 3 --json --out out".split(" "),
    {
      cwd,
    },
  );
  const [{ name, horizons }] = JSON.parse(stdout).alphas;
  expect([name, horizons.map(({ bars, quantileReturns }) => [bars, quantileReturns.length])]).toEqual([
    "<b>",
    [
      [1, 3],
      [21, 3],
    ],
  ]);
  const page = readFileSync(join(cwd, "out/report.html"), "utf8");
  expect(page).toContain("Return by quantile, over 21 bars");
  expect(page).not.toMatch(/<b>: |cannot be drawn/);
});
