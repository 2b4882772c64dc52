import * as z from "zod";
import { count, fraction, parseOptions } from "../core/options.js";
import type { Market } from "../data/market.js";
import type { LogLine } from "../engine/journal/journal.js";
import type { Parameters } from "../engine/strategy/strategy.js";
import { type Contribution, contributionSchema } from "./cash-flows.js";
import type { RiskFreeUnit } from "./risk-free.js";
import { HIGHEST_RATE, RISK_FREE_UNITS } from "./risk-free.js";

export interface RunOptions {
  readonly market: Market;
  /** Trade only these. Default: all. */
  readonly symbols?: readonly string[];
  /** `YYYY-MM-DD`. Default: the first day on which every stage has its warm-up. */
  readonly from?: string;
  /** `YYYY-MM-DD`, included. Default: the last day of the data. */
  readonly to?: string;
  /** Default 1,000,000. */
  readonly cash?: number;
  /** In basis points of the value traded. Default 1. */
  readonly feeBps?: number;
  /** In cash, on top of `feeBps`. Default 0. */
  readonly feePerShare?: number;
  /** The least fee of a fill, in cash. Default 0. */
  readonly minimumFee?: number;
  /** Default 5. */
  readonly slippageBps?: number;
  /** Adds this × daily volatility × √(shares ÷ daily volume) to the slippage. Default 0; 1 is usual. */
  readonly impact?: number;
  /** The annual charge on short positions. Default 30. */
  readonly borrowBps?: number;
  /** The most gross exposure ÷ equity, and leave to borrow cash up to it. Default: no borrowing, and at most 2. */
  readonly leverage?: number;
  /** The annual rate on borrowed cash, above the risk-free rate. Default 100. */
  readonly marginBps?: number;
  /** The equity ÷ gross exposure below which positions are cut. Default 0.25. */
  readonly maintenance?: number;
  /** Cash paid in on each month's first trading day, or on the dates of a list; negative to withdraw. Default 0. */
  readonly contribution?: Contribution;
  /** Trade parts of shares. Default false. */
  readonly fractional?: boolean;
  /** Trade multiples of this many shares. Default 1. */
  readonly lotSize?: number;
  /** An annual rate as a fraction, or the name of a series in percent. Cash earns it. Default 0. */
  readonly riskFree?: number | string;
  /** What that series is in, where its values leave it open. Default: percent a year. */
  readonly riskFreeUnit?: RiskFreeUnit;
  /** A series or symbol to measure against. */
  readonly benchmark?: string;
  /** Values for the strategy's `parameter` calls. */
  readonly param?: Parameters;
  /** Default 0. */
  readonly seed?: number;
  /** Default: measured from the run's days, and 252 on an exchange's calendar. */
  readonly barsPerYear?: number;
  /** Called after each day with the portfolio's name, and the share of its run that is done. */
  readonly onProgress?: (name: string, done: number) => void;
  /** Called with each line of a strategy's log, as it is written. */
  readonly onLog?: (line: LogLine) => void;
}

export type Listeners = Pick<RunOptions, "onProgress" | "onLog">;

type Optional =
  "symbols" | "from" | "to" | "benchmark" | "barsPerYear" | "riskFreeUnit" | "leverage" | keyof Listeners;
export type CheckedRunOptions = Required<Omit<RunOptions, Optional>> & Pick<RunOptions, Optional>;

const amount = z.number().min(0, "must be at least 0");
const basisPoints = amount.max(2500, "must be at most 2500 basis points");
const RATE = "must be a series or an annual rate as a fraction (write 4% as 0.04)";

/** For the functions that take a run's options and more. */
export const runShape = {
  market: z.custom<Market>(
    (value) => Array.isArray((value as Market | undefined)?.securities),
    "must be what sampleMarket(), marketFromArrays() or an awaited loadMarket() gives",
  ),
  symbols: z.array(z.string()).min(1).optional(),
  from: z.string().optional(),
  to: z.string().optional(),
  cash: z.number().positive("must be above 0").default(1_000_000),
  feeBps: basisPoints.default(1),
  feePerShare: amount.default(0),
  minimumFee: amount.default(0),
  slippageBps: basisPoints.default(5),
  impact: amount.default(0),
  borrowBps: amount.default(30),
  leverage: z.number().min(1, "must be at least 1").optional(),
  marginBps: amount.default(100),
  maintenance: fraction.default(0.25),
  contribution: contributionSchema.default(0),
  fractional: z.boolean().default(false),
  lotSize: count().default(1),
  riskFree: z.union([z.number().min(-0.1, RATE).max(HIGHEST_RATE, RATE), z.string()], RATE).default(0),
  riskFreeUnit: z.enum(RISK_FREE_UNITS, `must be one of ${RISK_FREE_UNITS.join(", ")}`).optional(),
  benchmark: z.string().optional(),
  param: z
    .record(
      z.string(),
      z.union([z.custom<number>((value) => typeof value === "number"), z.string(), z.boolean()]),
    )
    .default({}),
  seed: z.int().default(0),
  barsPerYear: count().optional(),
  onProgress: z.custom<RunOptions["onProgress"]>((value) => typeof value === "function").optional(),
  onLog: z.custom<RunOptions["onLog"]>((value) => typeof value === "function").optional(),
};

export function checkRunOptions(owner: string, options: RunOptions): CheckedRunOptions {
  return parseOptions(owner, runShape, options);
}
