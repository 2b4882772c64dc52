import { computeMoments, type Moments } from "../../analytics/significance/moments.js";
import type { SharpeDifference } from "../../analytics/significance/sharpe-difference.js";
import { InputError } from "../../core/errors.js";
import type { Parameters, StrategySource } from "../../engine/strategy/strategy.js";
import { compareStrategies } from "../compare.js";
import { prepareBaselines, prepareStrategy } from "../prepared-strategy.js";
import { dailyExcessReturns } from "../result.js";
import type { CurveSketch, DateRange, PortfolioFigures } from "../search/results.js";
import { measureParts, type PartMetrics, sketchCurve } from "../search/sketch.js";
import type { Settings } from "../settings.js";
import type { Reads } from "./reads/digest.js";

/** One comparison of a search. Jobs and outcomes are plain JSON, for threads, queues and files. */
export interface Job extends DateRange {
  /** As text, which a strategy converts, since JSON has no Infinity. */
  readonly param: Readonly<Record<string, string>>;
  readonly runs: "strategy" | "baselines" | "both";
  /** Whether to measure each part of the run too, which costs a search of quick runs much of its speed. */
  readonly inParts?: boolean;
  /** For a store or a queue: the SHA-256 of the files that its parameters name, if they name any. */
  readonly files?: string;
}

export interface Figures {
  readonly portfolios: readonly PortfolioFigures[];
  readonly significance: readonly SharpeDifference[];
  /** Of the first portfolio. */
  readonly moments: Moments;
  /** Of the first portfolio, where the job asked for them. */
  readonly parts?: PartMetrics;
  /** One for each portfolio. Runs that version 0.1 stored have none. */
  readonly curves?: readonly CurveSketch[];
}

export interface Fault {
  readonly message: string;
  /** Left out for bad input. */
  readonly stack?: string;
}

export interface Success {
  readonly figures: Figures;
  /** Left out where they were not recorded. */
  readonly reads?: Reads;
}

export type Outcome = Success | { readonly fault: Fault };

/** Runs jobs somewhere, and calls `finish` once for each, in any order. */
export interface Runner {
  run(jobs: readonly Job[], finish: (job: Job, outcome: Outcome) => void): Promise<void>;
  close(): Promise<void>;
}

export function createJob(runs: Job["runs"], parameters: Parameters, { from, to }: DateRange): Job {
  const param = Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, String(value)]));
  return { from, to, runs, param };
}

/** The same for the same work, in whatever order its parameters were given. */
export function jobKey({ from, to, runs, param, inParts, files }: Job): string {
  const names = Object.keys(param).sort();
  return JSON.stringify([from, to, runs, inParts, files, ...names.map((name) => [name, param[name]])]);
}

export async function runJob(source: StrategySource, settings: Settings, job: Job): Promise<Outcome> {
  try {
    const strategies = [
      ...(job.runs === "baselines" ? [] : [prepareStrategy(source, job.param)]),
      ...(job.runs === "strategy" ? [] : prepareBaselines(source, job.param)),
    ];
    const { portfolios, significance, dates } = await compareStrategies(strategies, settings, job);
    const excess = dailyExcessReturns(portfolios[0]);
    return {
      figures: {
        portfolios: portfolios.map(({ name, isBaseline, metrics, notes, note }) => ({
          name,
          isBaseline,
          metrics,
          notes,
          note,
        })),
        significance,
        moments: computeMoments(excess, dates.length - 1),
        parts: job.inParts ? measureParts(portfolios[0], dates) : undefined,
        curves: portfolios.map((portfolio) => sketchCurve(portfolio, job)),
      },
    };
  } catch (error) {
    return { fault: toFault(error) };
  }
}

export function toFault(error: unknown): Fault {
  if (!(error instanceof Error)) return { message: String(error) };
  return { message: error.message, stack: error instanceof InputError ? undefined : error.stack };
}

export function toError({ message, stack }: Fault): Error {
  return stack === undefined ? new InputError(message) : Object.assign(new Error(message), { stack });
}
