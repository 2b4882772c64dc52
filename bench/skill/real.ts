// What the built-in alphas and momentum earn on real prices, with every default.
import {
  type AlphaModel,
  BayesianRegressionAlpha,
  BlackLitterman,
  GaussianNaiveBayesAlpha,
  HmmRegimeAlpha,
  type Market,
} from "credence";
import { measureActive, ranking, runWith } from "./measure.js";
import { percent, printTable } from "./print.js";

const ALPHAS: Record<string, () => AlphaModel> = {
  HMM: () => new HmmRegimeAlpha(),
  "naive Bayes": () => new GaussianNaiveBayesAlpha({ horizonBars: 21 }),
  regression: () => new BayesianRegressionAlpha(),
  momentum: () => ranking((history, symbol) => history.ago(21).trailingReturn(symbol, 231)),
};

export async function realAlphas(markets: Readonly<Record<string, Market>>): Promise<void> {
  const rows: string[][] = [];
  for (const [folder, market] of Object.entries(markets)) {
    for (const [name, create] of Object.entries(ALPHAS)) {
      const result = await runWith([create()], new BlackLitterman(), { market });
      const neutral = await runWith([], new BlackLitterman(), { market, from: result.dates[0] });
      const { gain, ratio, turnover } = measureActive(result, neutral);
      const [{ rankIc, meanSay }] = result.alphaSummaries;
      const years = `${result.dates[0].slice(0, 4)}–${result.dates.at(-1)?.slice(0, 4)}`;
      rows.push([
        `${folder}, ${years}`,
        name,
        Number(rankIc).toFixed(3),
        percent(Number(meanSay), 0),
        percent(gain),
        ratio.toFixed(2),
        percent(turnover, 0),
      ]);
    }
  }
  printTable(["data", "alpha", "rank IC", "mean say", "gain", "ratio", "turnover"], rows);
}
