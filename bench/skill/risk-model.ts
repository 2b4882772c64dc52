// How well each covariance estimate forecasts next month's risk.
import { backtest, type Market, Markowitz, Random, Strategy } from "credence";
import { mean } from "../../src/math/statistics.js";
import { percent, printTable } from "./print.js";

const METHODS = ["ledoit-wolf", "factor"] as const;

/** The realised volatility of the minimum-variance portfolio, with short positions, on random sets of symbols. */
export async function minimumVariance(
  name: string,
  market: Market,
  sizes: readonly number[],
  from: string,
): Promise<void> {
  const { symbols: all, securities } = market;
  const seasoned = all.filter((_, id) => securities[id].firstIndex < market.dates.indexOf(from) - 253);
  const rows: string[][] = [];
  for (const size of sizes) {
    const draws = size >= seasoned.length ? 1 : Math.min(Math.ceil(600 / size), 20);
    const volatilities = METHODS.map((): number[] => []);
    for (let draw = 0; draw < draws; draw++) {
      const universe = new Random("universe", draw).shuffle([...seasoned]).slice(0, size);
      for (const [k, covariance] of METHODS.entries()) {
        class Safest extends Strategy {
          readonly universe = universe;
          readonly portfolio = new Markowitz({
            objective: "min-variance",
            minWeight: -1,
            maxGross: 1.9,
            covariance,
          });
        }
        volatilities[k].push((await backtest(Safest, { market, from })).metrics.volatility ?? Number.NaN);
      }
    }
    rows.push([String(Math.min(size, seasoned.length)), ...volatilities.map((each) => percent(mean(each)))]);
  }
  printTable([`symbols of ${name}`, ...METHODS], rows);
}
