// `npx jiti bench/noise-verdicts.ts [seeds]`: how often the alpha lab finds a signal of pure noise significant.
import { analyseAlphas, marketFromArrays, Random, Signal, SignalAlpha, Strategy } from "credence";

const [SYMBOLS, DAYS, HORIZONS] = [20, 1260, [1, 63]];
const seeds = Number(process.argv[2] ?? 1000);

/** A slow signal's ICs overlap the most, and a fast one's not at all. */
class Noise extends Strategy {
  readonly alphas = ["fast", "slow"].map((name) => new SignalAlpha(name, Signal.field(name)));
  readonly rebalance = "daily";
}

function drawWalk(random: Random, memory: number, step: number): Float64Array {
  let level = 0;
  return new Float64Array(DAYS).map(() => {
    level = memory * level + step * random.normal();
    return level;
  });
}

const counts: Record<string, number> = {};
for (let seed = 0; seed < seeds; seed++) {
  const random = new Random("noise", seed);
  const symbols = Array.from({ length: SYMBOLS }, (_, i) => [
    `S${i}`,
    {
      close: drawWalk(random, 1, 0.02).map(Math.exp),
      fields: { fast: drawWalk(random, 0, 1), slow: drawWalk(random, 0.995, 1) },
    },
  ]);
  const { alphas } = await analyseAlphas(Noise, {
    market: marketFromArrays(Object.fromEntries(symbols)),
    horizons: HORIZONS,
  });
  for (const { name, horizons } of alphas) {
    for (const { bars, isSignificant } of horizons) {
      counts[`${name}, ${bars}`] = (counts[`${name}, ${bars}`] ?? 0) + Number(isSignificant);
    }
  }
}
for (const [name, count] of Object.entries(counts))
  console.log(`${name} bars: ${((100 * count) / seeds).toFixed(1)}%`);
