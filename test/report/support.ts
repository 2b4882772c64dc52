import { readFileSync } from "node:fs";
import {
  BlackLitterman,
  compare,
  marketFromArrays,
  rolling,
  sampleMarket,
  sweep,
  walkForward,
} from "../../src/index.js";
import { writeCommandReport, writeReport } from "../../src/report/write-report.js";
import { folderWith } from "../support/files.js";
import { strategyWith } from "../support/runs.js";

export const MARKUP = '</script><img src=x onerror="console.log(1)"><!--';

export const trend = (name, bars, fields = {}) => ({
  name,
  warmUpBars: bars + 1,
  update: ({ symbols, history }) =>
    symbols.map((symbol) => ({ symbol, score: Math.tanh(history.trailingReturn(symbol, bars)) })),
  ...fields,
});

export const smallMarket = sampleMarket({ symbols: 8, years: 4 });

export const trendStrategy = (fields = {}) =>
  strategyWith(() => ({
    alphas: [trend("fast", 21, fields), trend("slow", 126)],
    portfolio: new BlackLitterman({ calibrate: false }),
  }));

/** Compares, and writes the report to a folder that lasts as long as the test. */
export async function reportOn(strategy, options) {
  const folder = folderWith();
  const comparison = await compare(strategy, options);
  return { folder, comparison, path: writeReport(folder, comparison) };
}

/** Writes each kind of report in turn, with `text` as a symbol, sector, strategy, alpha, parameter and range. */
export async function* reportsNaming(text, folder) {
  const [first, second] = smallMarket.securities.map(({ close }) => close.subarray(0, 450));
  const market = marketFromArrays({ [text]: { close: first, sector: text }, B: second });
  const charts = () => [{ kind: "bars", title: text, caption: text, labels: [text], values: [1] }];
  class Named extends strategyWith({ name: text }) {
    label = this.parameter(text, text);
    alphas = [trend(text, 21, { charts })];
  }
  const options = { market, threads: 1 };
  const grid = { [text]: [text, "b"] };
  for (const result of [
    await compare(Named, { market }),
    await rolling(Named, { ...options, ranges: { [text]: { from: "2021-02-01", to: "2021-08-02" } } }),
    await sweep(Named, { ...options, grid }),
    await walkForward(Named, { ...options, grid, train: "3m" }),
  ]) {
    yield writeCommandReport(folder, result, text);
  }
}

/** The data that a written page carries. */
export const pageDataAt = (path) =>
  JSON.parse(/id="page">(.*?)<\/script>/s.exec(readFileSync(path, "utf8"))[1]);

export const blockNamed = (page, title) =>
  page.sections
    .flatMap(({ blocks }) => blocks.flatMap((block) => [block, ...(block.tabs ?? [])]))
    .find((block) => block.title === title);

const dates = ["2020-01-02", "2020-01-03", "2020-01-06"];
const line = (name, ...values) => ({ name, values });

export const EVERY_CHART = [
  { kind: "lines", title: "Lines", dates, lines: [line("mood", 0.1, null, 0.35)] },
  {
    kind: "regimes",
    title: "Regimes",
    dates,
    price: line("price", 100, 101, 99.5),
    states: [line("calm", 1, 0.5, 0.25), line("wild", 0, 0.5, 0.75)],
  },
  {
    kind: "fan",
    title: "Fan",
    unit: "percent",
    quantiles: [line("low", 0, -0.12), line("middle", 0, 0.01), line("high", 0, 0.14)],
  },
  { kind: "bars", title: "Bars", labels: ["lag 1", "lag 2"], values: [0.71, -0.29] },
  { kind: "histogram", title: "Histogram", edges: [-1, -0.5, 0.5, 1], counts: [3, 40, 17] },
  {
    kind: "heat-map",
    title: "Heat map",
    rows: ["up", "down"],
    columns: ["up", "down"],
    values: [Float64Array.of(812, 13), [null, 640]],
  },
];
