import { BlackLitterman, type StrategySource } from "credence";
import SixMonthMomentum from "../../strategies/momentum.js";
import MovingAverageCross from "../../strategies/moving-average-cross.js";
import TopDecileMomentum from "../strategies/top-decile.js";
import * as strategies from "./strategies.js";

export interface SuiteRow {
  readonly work: string;
  readonly strategy: StrategySource;
  /** Its name in peers/suite_weights.py, or "stops". */
  readonly rule: string;
  readonly size: readonly [symbols: number, years: number];
  /** What the peers run, where none can run the strategy itself. Its answer is compared, and it is not timed. */
  readonly standIn?: StrategySource;
}

/** No peer keeps track records, so they take each view at its stated confidence. */
class StatedViews extends SixMonthMomentum {
  readonly portfolio = new BlackLitterman({
    calibrate: false,
    covariance: "ledoit-wolf",
    maxTrackingError: Infinity,
    noTradeBand: false,
  });
}

const row = (
  work: string,
  strategy: StrategySource,
  rule: string,
  symbols: number,
  years = 10,
): SuiteRow => ({
  work: `${work}, ${symbols} × ${years}`,
  strategy,
  rule,
  size: [symbols, years],
});

export const ROWS: readonly SuiteRow[] = [
  row("fixed weights, monthly", strategies.FixedMix, "fixed_mix", 5),
  row("above the 200-day mean, by a signal, daily", strategies.Timing, "timing", 5),
  row("equal weight, daily", strategies.DailyEqualWeight, "equal_weight", 100),
  row("top decile by momentum, on windows, monthly", TopDecileMomentum, "top_decile", 100),
  row("two means and an RSI, on windows, daily", strategies.TrendOnWindows, "trend", 100),
  row("risk parity, monthly", strategies.EqualRisk, "risk_parity", 100),
  row("top decile by momentum, on windows, monthly", TopDecileMomentum, "top_decile", 500, 20),
  row("long-short by momentum's rank, by a signal, monthly", strategies.LongShort, "long_short", 500),
  row("two means and an RSI, by a signal, daily", strategies.Trend, "trend", 500),
  row("the 100 most traded by inverse volatility, monthly", strategies.LiquidLowRisk, "liquid_low_risk", 500),
  row("moving-average cross with stops, daily", MovingAverageCross, "stops", 500),
  {
    ...row("Black-Litterman with calibration, monthly", SixMonthMomentum, "black_litterman", 500),
    standIn: StatedViews,
  },
];

/** The fee is the mean of raptorbt's on purchases and sales, which cannot be set for target weights. */
export const TERMS = { feeBps: 11.11, slippageBps: 0, borrowBps: 0, fractional: true } as const;
