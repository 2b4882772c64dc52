// `npm run skill [-- name ...]`: the figures of docs/guides/track-records.md and risk.md. Real prices come from CREDENCE_TEST_DATA.
import { join } from "node:path";
import { loadMarket, type Market } from "credence";
import { realAlphas } from "./real.js";
import { varianceForecasts, withAndWithoutCash } from "./regimes.js";
import { minimumVariance } from "./risk-model.js";
import { simulatedRecords } from "./simulated.js";
import {
  againstTheTilt,
  amongOtherAlphas,
  byCovariance,
  costOfNoise,
  realisedRisk,
  timeOneAlpha,
} from "./us-500.js";

function load(folder: string): Promise<Market> {
  const root = process.env.CREDENCE_TEST_DATA;
  if (!root) throw new Error(`Set CREDENCE_TEST_DATA to the folder that holds ${folder}.`);
  return loadMarket(join(root, folder));
}

async function loadAll(...folders: string[]): Promise<Record<string, Market>> {
  return Object.fromEntries(await Promise.all(folders.map(async (folder) => [folder, await load(folder)])));
}

const STUDIES: Record<string, () => Promise<void>> = {
  simulated: simulatedRecords,
  tilt: async () => againstTheTilt(await load("us-500")),
  others: async () => amongOtherAlphas(await load("us-500")),
  noise: async () => costOfNoise(await load("us-500")),
  tracking: async () => realisedRisk(await load("us-500")),
  time: async () => timeOneAlpha(await load("us-500")),
  covariance: async () => {
    await minimumVariance("us-500", await load("us-500"), [10, 30, 100, 500], "2014-01-02");
    await byCovariance(await load("us-500"));
    await minimumVariance("etfs", await load("etfs"), [10, 28], "2010-01-04");
  },
  real: async () => realAlphas(await loadAll("french-10", "us-500-with-delisted", "etfs")),
  variance: async () => {
    const { etfs, "french-10/series/MKT.csv.gz": french } = await loadAll(
      "etfs",
      "french-10/series/MKT.csv.gz",
    );
    const funds = ["SPY", "TLT", "VWO"].map((symbol) => [symbol, etfs, symbol] as const);
    await varianceForecasts([...funds, ["French's market", french, french.symbols[0]]]);
  },
  cash: async () => withAndWithoutCash(await loadAll("french-10", "etfs", "five-stocks")),
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STUDIES)) {
  if (!STUDIES[name]) throw new Error(`No study "${name}". There are: ${Object.keys(STUDIES).join(", ")}`);
  await STUDIES[name]();
}
