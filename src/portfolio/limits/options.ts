import * as z from "zod";
import { count, fraction } from "../../core/options.js";
import { weightCap } from "../../math/optimise/weight-limits.js";

/** One value for every symbol, or values by symbol with a `default` for the rest. */
export type BySymbol = number | Readonly<Record<string, number>>;

/** An exact value, or the least and the most. */
export type Range = number | readonly [least: number, most: number];

export interface Group {
  readonly symbols: readonly string[];
  readonly min?: number;
  readonly max?: number;
}

export interface LimitOptions {
  /** The least weight of each symbol. Below 0 it allows short positions. Default 0, or −1 if `netExposure` is 0. */
  readonly minWeight?: BySymbol;
  /** The most weight of each symbol. Default: none. */
  readonly maxWeight?: BySymbol;
  /** The most that long and short positions add up to: 1.6 is 130/30. Default: what the account allows. */
  readonly maxGross?: number;
  /** The sum of the weights. The rest is cash. Default 1. */
  readonly netExposure?: Range;
  /** The portfolio's beta to the market portfolio. Default: any. */
  readonly beta?: Range;
  /** The most net weight in every sector, or in each of the sectors named. Default: none. */
  readonly sectorCaps?: number | Readonly<Record<string, number>>;
  /** The most that a symbol's weight may differ from the market's. Default: none. */
  readonly maxActiveWeight?: number;
  /** The same for a sector's weight. Default: none. */
  readonly maxActiveSector?: number;
  /** Limits on the net weight of sets of symbols, which may overlap. */
  readonly groups?: readonly Group[];
  /** The most one-way turnover, ½Σ|change in weight|, at each rebalance after the first. Default: none. */
  readonly maxTurnover?: number;
  /** The most symbols held. It is met by a heuristic. Default: none. */
  readonly maxHoldings?: number;
  /** The smallest weight other than 0, long or short. It is met by a heuristic. Default: none. */
  readonly minPosition?: number;
}

function bySymbol(value: z.ZodType<number>): z.ZodType<BySymbol> {
  return z.custom<BySymbol>().superRefine((given, context) => {
    const isRecord =
      typeof given === "object" && given !== null && !Array.isArray(given) && !(given instanceof Map);
    const { error } = (isRecord ? z.record(z.string(), value) : value).safeParse(given, {
      reportInput: true,
    });
    for (const { message, path, input } of error?.issues ?? [])
      context.addIssue({ code: "custom", message, path, input });
  });
}

const exposure = z.number().min(-10).max(10, "must be a fraction (write 100% as 1)");
const range: z.ZodType<Range> = z.union(
  [
    exposure,
    z.tuple([exposure, exposure]).refine(([least, most]) => least <= most, "must give the least first"),
  ],
  "must be a number from -10 to 10, or a range such as [0, 1]",
);
const group = z
  .strictObject({ symbols: z.array(z.string()).min(1), min: exposure.optional(), max: exposure.optional() })
  .refine(({ min, max }) => min !== undefined || max !== undefined, "needs a min or a max")
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, "has a min above its max");

export const limitShape = {
  minWeight: bySymbol(z.number().min(-1, "must be from -1 to 1 (write -5% as -0.05)").max(1)).optional(),
  maxWeight: bySymbol(
    z.union(
      [z.literal(0), weightCap],
      "must be a fraction from 0 to 1 (write 35% as 0.35), or Infinity for no limit",
    ),
  ).optional(),
  maxGross: z
    .custom<number>((value) => typeof value === "number" && value > 0, "must be above 0 (130/30 is 1.6)")
    .optional(),
  netExposure: range.optional(),
  beta: range.optional(),
  sectorCaps: z
    .union(
      [fraction, z.record(z.string(), fraction)],
      "must be a fraction from 0 to 1, or such fractions by sector (write 35% as 0.35)",
    )
    .optional(),
  maxActiveWeight: fraction.optional(),
  maxActiveSector: fraction.optional(),
  groups: z.array(group).optional(),
  maxTurnover: weightCap.optional(),
  maxHoldings: count().optional(),
  minPosition: fraction.optional(),
};

export function rangeEnds(range: Range): readonly [least: number, most: number] {
  return typeof range === "number" ? [range, range] : range;
}
