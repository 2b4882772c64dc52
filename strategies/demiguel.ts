// DeMiguel, Garlappi and Uppal (2009), Table 3. Run it with: npx jiti strategies/demiguel.ts <file.csv> ...
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import {
  backtest,
  covarianceOf,
  EqualWeight,
  FixedWeights,
  HierarchicalRiskParity,
  type Market,
  Markowitz,
  MaxDiversification,
  MinCvar,
  marketFromArrays,
  type PortfolioModel,
  performanceOf,
  RiskParity,
  Strategy,
  unconstrainedWeights,
} from "credence";

const windowBars = 120;
const sample = { windowBars, covariance: "sample" } as const;

/** Monthly excess returns, for each asset. The last asset is the market. */
type Returns = readonly (readonly number[])[];

const ENGINE_MODELS: Record<string, (market: string) => PortfolioModel> = {
  EW: () => new EqualWeight(),
  VW: (market) => new FixedWeights({ [market]: 1 }),
  "MIN-C": () => new Markowitz({ ...sample, objective: "min-variance" }),
  "MIN-C, Ledoit-Wolf": () =>
    new Markowitz({ windowBars, covariance: "ledoit-wolf", objective: "min-variance" }),
  RiskParity: () => new RiskParity(sample),
  HierarchicalRiskParity: () => new HierarchicalRiskParity(sample),
  MinCvar: () => new MinCvar({ windowBars }),
  MaxDiversification: () => new MaxDiversification(sample),
};

const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b) / values.length;

/** These two hold thousands of times their equity and can lose more than all of it, which no account could do. */
const UNLIMITED_MODELS: Record<string, (window: Returns) => number[]> = {
  MV: (window) => window.map(mean),
  MIN: (window) => window.map(() => 1),
};

function sharpeWithoutLimits(returns: Returns, forecast: (window: Returns) => number[]): number {
  const earned = returns[0].slice(windowBars).map((_, first) => {
    const window = returns.map((own) => own.slice(first, first + windowBars));
    const covariance = covarianceOf({ returns: window, method: "sample" });
    const weights = unconstrainedWeights({ expectedReturns: forecast(window), covariance });
    return (
      mean(weights.map((weight, i) => weight * returns[i][first + windowBars])) / Math.abs(mean(weights))
    );
  });
  return mean(earned) / Math.sqrt(covarianceOf({ returns: [earned], method: "sample" })[0][0]);
}

/** Each month opens at the close before it, so that a rebalance earns the whole of the next month. */
function toMarket(returns: Returns): Market {
  const assets = returns.map((own, i) => {
    const close = [100];
    for (const value of own) close.push(close[close.length - 1] * (1 + value));
    return [`A${String(i).padStart(2, "0")}`, { close, open: [100, ...close.slice(0, -1)] }];
  });
  return marketFromArrays(Object.fromEntries(assets));
}

/** The monthly Sharpe ratio of each model, out of sample and without costs. The file has a month, a rate and the assets. */
export async function replicate(file: string): Promise<Record<string, number>> {
  const rows = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").slice(2).map(Number));
  const returns = rows[0].map((_, i) => rows.map((row) => row[i]));
  const market = toMarket(returns);
  const ratios = Object.entries(UNLIMITED_MODELS).map(([name, forecast]) => [
    name,
    sharpeWithoutLimits(returns, forecast),
  ]);
  for (const [name, create] of Object.entries(ENGINE_MODELS)) {
    class Monthly extends Strategy {
      readonly portfolio = create(market.symbols[returns.length - 1]);
      readonly rebalance = 1;
    }
    const options = { market, from: market.dates[windowBars], fractional: true, feeBps: 0, slippageBps: 0 };
    const { equity } = await backtest(Monthly, options);
    ratios.push([name, Number(performanceOf(equity, undefined, 1).sharpe)]);
  }
  return Object.fromEntries(ratios);
}

if (process.argv[1] && import.meta.url === pathToFileURL(process.argv[1]).href) {
  const files = process.argv.slice(2);
  const results = await Promise.all(files.map(replicate));
  const print = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
  print(["model", ...files.map((file) => basename(file, ".csv"))]);
  print(["---", ...files.map(() => "--:")]);
  for (const name of Object.keys(results[0]))
    print([name, ...results.map((ratios) => ratios[name].toFixed(4))]);
}
