import fc from "fast-check";
import { expect, test } from "vitest";
import { backtest, ImmediateExecution, Random, sampleMarket, TrailingStop } from "../../src/index.js";
import { strategyWith } from "../support/runs.js";

const market = sampleMarket({ symbols: 8, years: 1 });

test("naming it gives the same run as leaving the execution model out", async () => {
  const options = fc.constantFrom({}, { fractional: true }, { lotSize: 100 }, { cash: 2000, minimumFee: 1 });
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom("daily", 7), options, async (seed, rebalance, costs) => {
      const run = async (execution) => {
        const random = new Random(seed);
        const targets = ({ slice }) =>
          new Map(
            slice.symbols
              .filter(() => random.integer(2))
              .map((symbol) => [symbol, random.uniform() / 2 - 0.1]),
          );
        const stages = { portfolio: { targets }, risk: [new TrailingStop()], rebalance, execution };
        const {
          trades,
          targets: decided,
          equity,
        } = await backtest(strategyWith(stages), { market, leverage: 3, ...costs });
        return { trades, decided, equity };
      };
      const named = await run(new ImmediateExecution());
      expect(named.trades.length).toBeGreaterThan(20);
      expect(await run(undefined)).toEqual(named);
    }),
    { numRuns: 16 },
  );
});
