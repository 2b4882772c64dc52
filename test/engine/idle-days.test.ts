import fc from "fast-check";
import { expect, test } from "vitest";
import {
  backtest,
  FixedWeights,
  InsightWeighting,
  MostTraded,
  Signal,
  SignalAlpha,
  sampleMarket,
} from "../../src/index.js";
import { alphaOf, runOn, strategyWith } from "../support/runs.js";

const market = sampleMarket({ symbols: 12, years: 2 });
const schedule = fc.constantFrom("weekly", "month-end", "quarterly", 17);
/** A listener to the progress is told of every day, so no day is left out for it. */
const EVERY_DAY = { onProgress: () => {} };
const summarise = ({ equity, ledger, targets, insights, log, notes }) => ({
  equity,
  ledger,
  targets,
  insights,
  log,
  notes,
});

test("leaving out the days on which no stage is due changes nothing", async () => {
  const property = fc.asyncProperty(
    schedule,
    schedule,
    fc.option(schedule),
    async (rebalance, own, selects) => {
      const run = async (options) => {
        const changes = [];
        const strategy = strategyWith(() => ({
          rebalance,
          universe: selects ? new MostTraded({ count: 5, schedule: selects }) : undefined,
          alphas: [
            new SignalAlpha("trend", Signal.close.over(Signal.close.sma(10)).rank(), { schedule: own }),
            alphaOf(() => [], { onUniverseChanged: (change) => changes.push(change) }),
          ],
          portfolio: new InsightWeighting(),
        }));
        const result = await backtest(strategy, { market, contribution: -2000, riskFree: 0.02, ...options });
        return { ...summarise(result), changes };
      };
      expect(await run({})).toEqual(await run(EVERY_DAY));
    },
  );
  await fc.assert(property, { numRuns: 8, seed: 1 });
});

test("a margin call between two rebalances is met on its own day", async () => {
  const run = (options) =>
    runOn({ A: [100, 100, 150, 170, 171, 50] }, { portfolio: new FixedWeights({ A: -1 }) }, options);
  const result = await run({});
  expect(result.trades.map(({ quantity }) => quantity)).toEqual([-100, 65]);
  expect(summarise(result)).toEqual(summarise(await run(EVERY_DAY)));
});
