// Track records on simulated markets of 20 assets and 20 years, over the second half.
import { type AlphaAttribution, type AlphaModel, BlackLitterman, marketFromArrays, Random } from "credence";
import { simpleReturns } from "../../src/analytics/metrics.js";
import { deviation, mean } from "../../src/math/statistics.js";
import { runWith } from "./measure.js";
import { percent, printTable } from "./print.js";

const MONTH = 21;
const MONTHS = 252;
const SYMBOLS = Array.from({ length: 20 }, (_, i) => `S${String(i).padStart(2, "0")}`);
const MONTHLY_RISK = Math.hypot(0.16, 0.22) / Math.sqrt(12);
const PREMIUM = (2.5 * (0.16 ** 2 + 0.22 ** 2 / 20)) / 12;
const FREE = { fractional: true, feeBps: 0, slippageBps: 0 };

type Forecast = (month: number, asset: number) => number;

function forecasting(name: string, forecast: Forecast, confidence = 0.9): AlphaModel {
  return {
    name,
    update: ({ history }) =>
      SYMBOLS.map((symbol, i) => ({
        symbol,
        expectedReturn:
          PREMIUM + 0.1 * MONTHLY_RISK * forecast(Math.floor((history.tradingDays - 1) / MONTH), i),
        horizonBars: MONTH,
        confidence,
      })),
  };
}

/** A year of warm-up and 20 of trading. Each month's signals have an information coefficient of 0.1. */
async function measureWorld(seed: number): Promise<Record<string, number>> {
  const random = new Random("world", seed);
  const signals = Array.from({ length: MONTHS + 1 }, () => SYMBOLS.map(() => random.normal()));
  const closes = SYMBOLS.map(() => [100]);
  for (let bar = 1; bar <= MONTHS * MONTH; bar++) {
    const common = (0.16 * random.normal()) / Math.sqrt(252);
    closes.forEach((close, i) => {
      const drift = (PREMIUM + 0.1 * MONTHLY_RISK * signals[Math.floor((bar - 1) / MONTH)][i]) / MONTH;
      close.push(close[bar - 1] * (1 + drift + common + (0.22 * random.normal()) / Math.sqrt(252)));
    });
  }
  const market = marketFromArrays(
    Object.fromEntries(SYMBOLS.map((symbol, i) => [symbol, { close: closes[i], open: [100, ...closes[i]] }])),
  );
  let neutral: Float64Array | undefined;
  async function run(
    alphas: AlphaModel[],
    calibrate = true,
  ): Promise<{ active: Float64Array; records: AlphaAttribution[] }> {
    const portfolio = new BlackLitterman({ calibrate, maxTrackingError: Infinity });
    const { equity, attributions } = await runWith(alphas, portfolio, { market, ...FREE }, MONTH);
    const returns = simpleReturns(equity).subarray(120 * MONTH);
    neutral ??= returns;
    const base = neutral;
    return {
      active: returns.map((value, day) => value - base[day]),
      records: attributions.map(({ alphas: [first] }) => first),
    };
  }
  const skilled =
    (scale: number): Forecast =>
    (month, i) =>
      scale * signals[month][i];
  const noise =
    (name: string): Forecast =>
    (month, i) =>
      3 * new Random(seed, name, month, i).normal();
  const say = (records: AlphaAttribution[]): number => mean(records.map(({ confidence }) => confidence));

  await run([]);
  const overstating = forecasting("skilled", skilled(3));
  const alone = await run([overstating]);
  const crowded = await run([overstating, ...["a", "b", "c"].map((name) => forecasting(name, noise(name)))]);
  const ending = await run([
    forecasting("ending", (month, i) => (month < 132 ? skilled(3) : noise("later"))(month, i)),
  ]);
  const { slope, informationCoefficient, hitRate } = alone.records[alone.records.length - 1];
  return {
    calibratedNoise: deviation((await run([forecasting("noise", noise("noise"))])).active),
    statedNoise: deviation((await run([forecasting("noise", noise("noise"))], false)).active),
    truth: 252 * mean((await run([forecasting("truth", skilled(1), 1)], false)).active),
    alone: 252 * mean(alone.active),
    crowded: 252 * mean(crowded.active),
    wrongSay: say((await run([forecasting("wrong", skilled(-3))])).records.slice(120)),
    lastGoodSay: say(ending.records.slice(108, 120)),
    laterSay: say(ending.records.slice(180)),
    slope: Number(slope),
    informationCoefficient: Number(informationCoefficient),
    hitRate: Number(hitRate),
  };
}

/** Means over six seeds. */
export async function measureSimulated(): Promise<Record<string, number>> {
  const worlds = await Promise.all([1, 2, 3, 4, 5, 6].map(measureWorld));
  const means = Object.fromEntries(
    Object.keys(worlds[0]).map((key) => [key, mean(worlds.map((world) => world[key]))]),
  );
  return {
    ...means,
    noiseShare: means.calibratedNoise / means.statedNoise,
    keptAlone: means.alone / means.truth,
    keptCrowded: means.crowded / means.truth,
  };
}

export async function simulatedRecords(): Promise<void> {
  const figures = await measureSimulated();
  printTable(
    ["alpha", "result"],
    [
      ["noise: its share of the tracking error as stated", percent(figures.noiseShare)],
      ["overstating threefold: its share of the true forecasts' gain", percent(figures.keptAlone, 0)],
      ["the same, beside three noise alphas", percent(figures.keptCrowded, 0)],
      ["reliably wrong: mean say", percent(figures.wrongSay, 3)],
      ["skill that ends: say in the last good year", percent(figures.lastGoodSay, 0)],
      ["the same, from four years on", percent(figures.laterSay, 1)],
    ],
  );
}
