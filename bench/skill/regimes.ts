// Forecasts of next month's variance, and what stepping into cash does with them.
import { type AlphaModel, BlackLitterman, HmmRegimeAlpha, type Market, Random } from "credence";
import { History } from "../../src/market/history.js";
import { mean } from "../../src/math/statistics.js";
import { runWith } from "./measure.js";
import { percent, printTable } from "./print.js";

const WITH_CASH = { netExposure: [0, 1] } as const;

/** States a deviation at random, and no view on the return. */
export function randomRisk(seed: number): AlphaModel {
  const random = new Random("stdev", seed);
  return {
    name: "random",
    update: ({ symbols }) =>
      symbols.map((symbol) => ({ symbol, score: 0, stdev: 0.02 + 0.1 * random.uniform() })),
  };
}

/** How far the QLIKE loss is below that of the trailing year's variance, on a market of one symbol. */
export async function measureForecasts(
  market: Market,
  symbol: string,
  alpha: AlphaModel,
): Promise<{ model: number; blended: number; say: number }> {
  const { attributions } = await runWith([alpha], new BlackLitterman(WITH_CASH), {
    market,
    symbols: [symbol],
  });
  const variance = (index: number, bars: number): number =>
    252 * mean(new History(market, index).returns(symbol, bars).map((value) => value * value));
  const losses = attributions.flatMap(({ date, exposure }) => {
    const index = market.dates.indexOf(date);
    if (!exposure || index + 21 >= market.dates.length) return [];
    const forecasts = [variance(index, 252), exposure.modelVolatility ** 2, exposure.forecastVolatility ** 2];
    return [
      forecasts
        .map((forecast) => variance(index + 21, 21) / forecast)
        .map((ratio) => ratio - Math.log(ratio) - 1),
    ];
  });
  const [trailing, model, blended] = [0, 1, 2].map((k) => mean(losses.map((loss) => loss[k])));
  return {
    model: 1 - model / trailing,
    blended: 1 - blended / trailing,
    say: mean(attributions.map(({ alphas }) => alphas[0].riskConfidence)),
  };
}

export async function varianceForecasts(
  subjects: readonly (readonly [name: string, market: Market, symbol: string])[],
): Promise<void> {
  const rows: string[][] = [];
  for (const [name, market, symbol] of subjects) {
    const { model, blended, say } = await measureForecasts(market, symbol, new HmmRegimeAlpha());
    const random = await Promise.all(
      [1, 2, 3, 4, 5, 6].map((seed) => measureForecasts(market, symbol, randomRisk(seed))),
    );
    rows.push([
      name,
      percent(model, 0),
      percent(blended, 0),
      percent(say, 0),
      percent(mean(random.map((one) => one.say)), 1),
    ]);
  }
  printTable(
    ["market", "risk model alone", "with the HMM", "the HMM's mean say", "random deviations' mean say"],
    rows,
  );
}

export async function withAndWithoutCash(markets: Readonly<Record<string, Market>>): Promise<void> {
  const rows: string[][] = [];
  for (const [folder, market] of Object.entries(markets)) {
    let from: string | undefined;
    const cases = [
      ["HMM, with cash", [new HmmRegimeAlpha()], WITH_CASH],
      ["no alpha, with cash", [], WITH_CASH],
      ["HMM, fully invested", [new HmmRegimeAlpha()], {}],
      ["the market", [], {}],
    ] as const;
    for (const [name, alphas, options] of cases) {
      const { metrics, dates } = await runWith(alphas, new BlackLitterman(options), { market, from });
      const label = from ? "" : `${folder}, ${dates[0].slice(0, 4)}–${dates.at(-1)?.slice(0, 4)}`;
      from = dates[0];
      const { cagr, maxDrawdown, sharpe, turnover, meanCash } = metrics;
      rows.push([
        label,
        name,
        percent(Number(cagr), 1),
        percent(Number(maxDrawdown), 0),
        Number(sharpe).toFixed(2),
        percent(Number(turnover), 0),
        percent(Number(meanCash), 0),
      ]);
    }
  }
  printTable(["data", "portfolio", "CAGR", "drawdown", "Sharpe", "turnover", "mean cash"], rows);
}
