import { describe, expect, it } from "vitest";
import {
  backtest,
  EqualWeight,
  InsightWeighting,
  type PortfolioModel,
  Signal,
  SignalAlpha,
  Strategy,
  sampleMarket,
} from "../../src/index.js";

const market = sampleMarket({ symbols: 8, years: 3 });

function run(portfolio: PortfolioModel) {
  class Daily extends Strategy {
    readonly universe = Signal.close.change(5).top(5);
    readonly alphas = [new SignalAlpha("reversal", Signal.returns.rank().negate())];
    readonly portfolio = portfolio;
    readonly rebalance = "daily";
  }
  return backtest(Daily, { market });
}

describe.each([EqualWeight, InsightWeighting])("the targets of $name", (Model) => {
  it("are the same when the engine takes them as a column and as a Map", async () => {
    const inner = new Model();
    const wrapped = await run({ keepsHalted: true, targets: (context) => inner.targets(context) });
    const direct = await run(new Model());
    expect(direct.trades.length).toBeGreaterThan(1000);
    expect(direct.trades).toEqual(wrapped.trades);
    expect(direct.targets.map(({ weights }) => [...weights])).toEqual(
      wrapped.targets.map(({ weights }) => [...weights]),
    );
  });

  it("give way to those of a subclass", async () => {
    class InCash extends (Model as typeof EqualWeight) {
      override targets() {
        return new Map();
      }
    }
    expect((await run(new InCash())).trades).toEqual([]);
  });
});
