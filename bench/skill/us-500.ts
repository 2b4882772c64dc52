// What the portfolio makes of planted signals on the S&P 500, monthly, at default costs.
import {
  type AlphaModel,
  BlackLitterman,
  type BlackLittermanOptions,
  type Market,
  type PortfolioModel,
} from "credence";
import { mean } from "../../src/math/statistics.js";
import { type Active, average, measureActive, PLAIN_TILT, ranking, runWith } from "./measure.js";
import { alphaFrom, drawNoise, futureScores, type Monthly, noisyCopy, withDrift } from "./planted.js";
import { percent, printTable } from "./print.js";

const SEEDS = Array.from({ length: 24 }, (_, k) => k + 1);
const RANGE = { from: "2014-01-02", to: "2024-02-29" };
const LIMITED = { maxTrackingError: 0.015 };

interface World {
  readonly market: Market;
  readonly alphas: readonly AlphaModel[];
}

const neutrals = new WeakMap<Market, Map<string, ReturnType<typeof runWith>>>();

async function measure({ market, alphas }: World, options: BlackLittermanOptions | "tilt"): Promise<Active> {
  const own = options === "tilt" ? {} : { ...options, maxTrackingError: undefined };
  const known = neutrals.get(market) ?? new Map();
  neutrals.set(market, known);
  const key = JSON.stringify(own);
  if (!known.has(key)) known.set(key, runWith([], new BlackLitterman(own), { market, ...RANGE }));
  const portfolio: PortfolioModel = options === "tilt" ? PLAIN_TILT : new BlackLitterman(options);
  return measureActive(await runWith(alphas, portfolio, { market, ...RANGE }), await known.get(key));
}

/** For each of the options, the mean over the seeds. */
async function overSeeds(
  create: (seed: number) => World,
  ...options: (BlackLittermanOptions | "tilt")[]
): Promise<Active[]> {
  const results: Active[][] = options.map(() => []);
  for (const seed of SEEDS) {
    const world = create(seed);
    for (const [k, each] of options.entries()) results[k].push(await measure(world, each));
  }
  return results.map(average);
}

export async function againstTheTilt(market: Market): Promise<void> {
  const future = futureScores(market);
  const rows: string[][] = [];
  const multiples: number[] = [];
  for (const ic of [0.03, 0.05]) {
    for (const kind of ["noisy copy", "drift"]) {
      for (const persistence of [0, 0.8]) {
        const create = (seed: number): World => {
          const noise = drawNoise(market, persistence, seed);
          if (kind === "drift")
            return { market: withDrift(market, noise, ic), alphas: [alphaFrom(market, "planted", noise)] };
          return { market, alphas: [alphaFrom(market, "planted", noisyCopy(future, noise, ic))] };
        };
        const [tilt, limited, usual] = await overSeeds(create, "tilt", LIMITED, {});
        multiples.push(limited.ratio / tilt.ratio);
        rows.push([
          `${ic}, ${kind}, ${persistence > 0 ? "persistent" : "fresh"}`,
          tilt.ratio.toFixed(2),
          limited.ratio.toFixed(2),
          (limited.ratio / tilt.ratio).toFixed(2),
          percent(limited.trackingError),
          percent(tilt.gain),
          percent(usual.gain),
          percent(usual.trackingError),
        ]);
      }
    }
  }
  const header = [
    "signal",
    "tilt's ratio",
    "ratio at 1.5%",
    "multiple",
    "its tracking error",
    "tilt's gain",
    "gain with defaults",
    "its tracking error",
  ];
  printTable(header, [...rows, ["mean", "", "", mean(multiples).toFixed(2), "", "", "", ""]]);
}

export async function amongOtherAlphas(market: Market): Promise<void> {
  const future = futureScores(market);
  const good = (seed: number, name = "good"): Monthly =>
    noisyCopy(future, drawNoise(market, 0, seed, name), 0.05);
  const noise = (seed: number, k: number): AlphaModel =>
    alphaFrom(market, `noise ${k}`, drawNoise(market, 0, seed, k));
  const cases: Record<string, (seed: number) => AlphaModel[]> = {
    "one alpha of IC 0.05": (seed) => [alphaFrom(market, "good", good(seed))],
    "with ten noise alphas": (seed) => [
      alphaFrom(market, "good", good(seed)),
      ...Array.from({ length: 10 }, (_, k) => noise(seed, k)),
    ],
    "with another as good": (seed) =>
      ["good", "other"].map((name) => alphaFrom(market, name, good(seed, name))),
    "four copies": (seed) => ["a", "b", "c", "d"].map((name) => alphaFrom(market, name, good(seed))),
    "scaled by 0.02": (seed) => [alphaFrom(market, "good", good(seed), 0.02)],
    "scaled by 10": (seed) => [alphaFrom(market, "good", good(seed), 10)],
  };
  const rows: string[][] = [];
  let alone: Active[] | undefined;
  for (const [name, alphas] of Object.entries(cases)) {
    const results = await overSeeds((seed) => ({ market, alphas: alphas(seed) }), LIMITED, {});
    alone ??= results;
    const base = alone;
    rows.push([
      name,
      ...results.map(({ gain }, k) => `${percent(gain)} (${(gain / base[k].gain).toFixed(2)})`),
    ]);
  }
  printTable(["alphas", "gain at 1.5%", "gain with defaults"], rows);
}

/** The alphas start on their records three years before the run, so their trial is over. */
export async function costOfNoise(market: Market): Promise<void> {
  const rows: string[][] = [];
  for (const persistence of [0, 0.8]) {
    const results: Active[] = [];
    for (const seed of SEEDS) {
      const alphas = [alphaFrom(market, "noise", drawNoise(market, persistence, seed, "noise"))];
      results.push(await measure({ market, alphas }, {}));
    }
    const { extraCosts, trackingError, gain } = average(results);
    rows.push([
      persistence > 0 ? "persistent" : "fresh",
      percent(extraCosts, 4),
      percent(gain, 3),
      percent(trackingError, 3),
    ]);
  }
  printTable(["noise", "added costs", "gain", "tracking error"], rows);
}

/** These are trusted in full, so that the limit binds whatever their record. */
export async function realisedRisk(market: Market): Promise<void> {
  const signals: Record<string, AlphaModel> = {
    planted: alphaFrom(market, "planted", noisyCopy(futureScores(market), drawNoise(market, 0, 1), 0.05)),
    momentum: ranking((history, symbol) => history.ago(21).trailingReturn(symbol, 231)),
    "low volatility": ranking((history, symbol) => -Math.hypot(...history.returns(symbol, 252))),
    reversal: ranking((history, symbol) => -history.trailingReturn(symbol, 21)),
  };
  const books: BlackLittermanOptions[] = [{}, { minWeight: -0.05 }, { netExposure: 0, beta: 0 }];
  const rows: string[][] = [];
  for (const [name, alpha] of Object.entries(signals)) {
    const cells = [name];
    for (const book of books) {
      const { trackingError } = await measure(
        { market, alphas: [{ ...alpha, trust: 1 }] },
        { ...book, ...LIMITED },
      );
      cells.push((trackingError / LIMITED.maxTrackingError).toFixed(2));
    }
    rows.push(cells);
  }
  printTable(["tracking error ÷ its limit", "long-only", "with shorts", "market-neutral"], rows);
}

export async function timeOneAlpha(market: Market): Promise<void> {
  const z = noisyCopy(futureScores(market), drawNoise(market, 0, 1), 0.05);
  const seconds: string[] = [];
  for (let run = 0; run < 3; run++) {
    const start = performance.now();
    await runWith([alphaFrom(market, "planted", z)], new BlackLitterman(), { market, ...RANGE });
    seconds.push(((performance.now() - start) / 1000).toFixed(2));
  }
  printTable(["seconds for one alpha: first run", "second", "third"], [seconds]);
}

export async function byCovariance(market: Market): Promise<void> {
  const future = futureScores(market);
  const methods = ["ledoit-wolf", "factor"] as const;
  const results = await overSeeds(
    (seed) => ({
      market,
      alphas: [alphaFrom(market, "planted", noisyCopy(future, drawNoise(market, 0, seed), 0.05))],
    }),
    ...methods.map((covariance) => ({ ...LIMITED, covariance })),
  );
  printTable(
    ["planted IC of 0.05", ...methods],
    [["information ratio", ...results.map(({ ratio }) => ratio.toFixed(2))]],
  );
}
