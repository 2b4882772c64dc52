// The five-stock study of Lee, Morgan, Tan, Nakano and Sukhbold, faults included. As a script it prints the
// study's table: `npx jiti strategies/five-stock-study.ts <folder>`. As a strategy it trades the study's weights.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type Belief,
  BeliefFileAlpha,
  blackLitterman,
  covarianceOf,
  loadMarket,
  maxSharpe,
  type PortfolioContext,
  type PortfolioModel,
  performanceOf,
  readBeliefs,
  Strategy,
  sma,
  type Targets,
} from "credence";

const SYMBOLS = ["AAPL", "MSFT", "PG", "TSLA", "TSM"];
const MARKET_WEIGHTS = [0.3798, 0.2771, 0.0277, 0.1356, 0.1798];
const LAST_TRAINING_DAY = "2022-12-30";
const TRAINING_RETURNS = 1258;
const SOURCES = ["hmm", "nlp"];
const filesOf = (source: string): string[] => [
  `${source}_absolute_beliefs.csv`,
  `${source}_relative_beliefs.csv`,
];
const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** The study takes all thirty views as independent, with variances of its own making. */
function studyWeights(covariance: number[][], beliefs: readonly Belief[]): number[] {
  const views = beliefs.map(({ symbol, versus, expectedReturn = 0, confidence = 1, stdev }) => {
    const asset = SYMBOLS.indexOf(symbol);
    return {
      weights: SYMBOLS.map((other) => Number(other === symbol) - Number(other === versus)),
      expectedReturn,
      variance: stdev === undefined ? covariance[asset][asset] / confidence : stdev ** 2,
    };
  });
  const { posterior } = blackLitterman({
    covariance,
    marketWeights: MARKET_WEIGHTS,
    riskAversion: 3,
    tau: 0.05,
    views,
  });
  return maxSharpe({ expectedReturns: posterior, covariance });
}

/** Solves once, on the day that the beliefs arrive, and restores those weights from then on. */
class StudyPortfolio implements PortfolioModel {
  readonly warmUpBars = TRAINING_RETURNS + 1;
  #targets: Targets = new Map();

  targets({ slice, insights }: PortfolioContext): Targets {
    if (this.#targets.size > 0 || insights.length === 0) return this.#targets;
    const returns = slice.history.alignedReturns(SYMBOLS, TRAINING_RETURNS);
    const weights = studyWeights(covarianceOf({ returns, method: "sample", scale: 252 }), insights);
    this.#targets = new Map(SYMBOLS.map((symbol, i) => [symbol, weights[i]]));
    return this.#targets;
  }
}

export default class FiveStockStudy extends Strategy {
  readonly universe = SYMBOLS;
  readonly alphas = SOURCES.map(
    (name) => new BeliefFileAlpha({ name, files: filesOf(name), asOf: LAST_TRAINING_DAY }),
  );
  readonly portfolio = new StudyPortfolio();
  readonly rebalance = "daily";
}

/** The study's own accounting: constant weights, restored at each close, with no cost and no delay. */
export async function studyTable(folder: string): Promise<Record<string, Record<string, number | null>>> {
  const { securities, dates } = await loadMarket(folder, { symbols: SYMBOLS });
  const returns = securities.map(({ close }) =>
    close.subarray(1).map((price, day) => price / close[day] - 1),
  );
  const split = dates.indexOf(LAST_TRAINING_DAY);
  const training = returns.map((window) => window.subarray(0, split));
  const covariance = covarianceOf({ returns: training, method: "sample", scale: 252 });
  const files = SOURCES.flatMap(filesOf).map((file) =>
    readBeliefs(join(folder, file), { asOf: LAST_TRAINING_DAY }),
  );
  const portfolios = {
    "equal-weight": SYMBOLS.map(() => 1 / SYMBOLS.length),
    "market-cap": MARKET_WEIGHTS,
    markowitz: maxSharpe({ expectedReturns: training.map((window) => 252 * sma(window)), covariance }),
    "black-litterman": studyWeights(covariance, (await Promise.all(files)).flat()),
  };
  const rows = Object.entries(portfolios).map(([name, weights]) => {
    const equity = [1];
    for (let day = split; day < returns[0].length; day++) {
      equity.push(
        equity[equity.length - 1] * (1 + sum(weights.map((weight, i) => weight * returns[i][day]))),
      );
    }
    const { annualReturn, volatility, sharpe, maxDrawdown } = performanceOf(equity);
    const variance = sma(weights.map((weight) => (weight - 1 / SYMBOLS.length) ** 2));
    const row = {
      ...Object.fromEntries(SYMBOLS.map((symbol, i) => [symbol, weights[i]])),
      ...{ annualReturn, volatility, sharpe, maxDrawdown },
      turnover: sum(weights.map((weight, i) => Math.abs(weight - MARKET_WEIGHTS[i]))),
      stability: variance > 0 ? 1 / variance : null,
    };
    return [name, row];
  });
  return Object.fromEntries(rows);
}

if (process.argv[1] && import.meta.url === pathToFileURL(process.argv[1]).href) {
  const table = await studyTable(process.argv[2] ?? ".");
  console.table(
    JSON.parse(JSON.stringify(table, (_, value) => (typeof value === "number" ? +value.toFixed(4) : value))),
  );
}
