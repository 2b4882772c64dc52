import * as z from "zod";
import { InputError } from "../core/errors.js";
import { listNames } from "../core/lists.js";
import { fraction } from "../core/options.js";
import type { PortfolioContext, WeightBounds } from "../engine/strategy/stages.js";
import {
  distance,
  type GroupCap,
  nearestWithin,
  WEIGHT_TOLERANCE,
  type WeightLimits,
  weightCap,
} from "../math/optimise/weight-limits.js";
import type { Trading } from "../math/optimise/weight-problem.js";
import { sum } from "../math/statistics.js";

export interface LimitOptions extends WeightBounds {
  /** The least weight of each asset. Below 0 it allows short positions. Default 0. */
  readonly minWeight?: number;
  /** The most weight of each asset. Default: none. */
  readonly maxWeight?: number;
  /** The most that long and short positions add up to: 1.6 is 130/30. Default: none. */
  readonly maxGross?: number;
  /** The most net weight in every sector, or in each of the sectors named. Default: none. */
  readonly sectorCaps?: number | Readonly<Record<string, number>>;
  /** The most one-way turnover, ½Σ|change in weight|, at each rebalance after the first. Default: none. */
  readonly maxTurnover?: number;
  /** Trades only where the gain expected until the next rebalance pays for the trade. Default `false`. */
  readonly noTradeBand?: boolean;
}

export const limitShape = {
  minWeight: z.number().min(-1, "must be from -1 to 1 (write -5% as -0.05)").max(1).default(0),
  maxWeight: weightCap.default(Infinity),
  maxGross: z
    .custom<number>(
      (value) => typeof value === "number" && value >= 1,
      "must be at least 1, as the weights sum to 1 (130/30 is 1.6)",
    )
    .default(Infinity),
  sectorCaps: z
    .union(
      [fraction, z.record(z.string(), fraction)],
      "must be a fraction from 0 to 1, or such fractions by sector (write 35% as 0.35)",
    )
    .optional(),
  maxTurnover: weightCap.default(Infinity),
  noTradeBand: z.boolean().default(false),
};

type Limits = z.output<z.ZodObject<typeof limitShape>>;

/** The user's limits as they stand today, in the optimiser's terms. Throws if no portfolio keeps them. */
export function limitsOn(
  context: PortfolioContext,
  symbols: readonly string[],
  options: Limits,
): { limits: WeightLimits; trading?: Trading } {
  const { minWeight, maxWeight, maxGross, maxTurnover, noTradeBand } = options;
  const { account, slice } = context;
  const limits = {
    minWeight,
    maxWeight,
    maxGross,
    groups: sectorGroups(context, symbols, options.sectorCaps),
  };
  const minding = (maxTurnover < Infinity || noTradeBand) && account.symbols.length > 0;
  const held = new Float64Array(symbols.length);
  if (minding) for (const [i, symbol] of symbols.entries()) held[i] = account.weight(symbol);
  const refusal = (reason: string): InputError =>
    new InputError(`On ${slice.date} no portfolio keeps the limits: ${reason}. Loosen them.`);

  const nearest = nearestWithin(limits, held);
  if (typeof nearest === "string") throw refusal(nearest);
  if (!minding) return { limits };

  const leastTraded = distance(nearest, held);
  const forcedByLimits = (leastTraded - Math.abs(1 - sum(held))) / 2;
  if (forcedByLimits > maxTurnover + WEIGHT_TOLERANCE) {
    throw refusal(
      `getting back within ${breachedBy(held, limits)} takes a turnover of ` +
        `${forcedByLimits.toPrecision(3)}, and maxTurnover is ${maxTurnover}`,
    );
  }

  const members = new Set(symbols);
  const leaving = account.symbols.filter((symbol) => !members.has(symbol));
  const allowed = 2 * maxTurnover - sum(leaving.map((symbol) => Math.abs(account.weight(symbol))));
  if (leastTraded > allowed + WEIGHT_TOLERANCE) {
    context.note("Investing cash and replacing holdings that left the universe took more than maxTurnover.");
  }
  const costRate = noTradeBand ? (account.costRate * context.barsPerYear) / context.holdingBars : 0;
  return { limits, trading: { held, maxTraded: Math.max(allowed, leastTraded), costRate } };
}

function breachedBy(held: Float64Array, { minWeight, maxWeight, maxGross, groups }: WeightLimits): string {
  const breaches = Object.entries({
    minWeight: held.some((weight) => weight < minWeight),
    maxWeight: held.some((weight) => weight > maxWeight),
    maxGross: sum(held.map(Math.abs)) > maxGross,
    sectorCaps: groups.some(({ assets, cap }) => sum(assets.map((i) => held[i])) > cap),
  });
  return breaches.flatMap(([name, isBreached]) => (isBreached ? [name] : [])).join(" and ");
}

/** Sectors match whatever their letter case. */
function sectorGroups(
  { slice, note }: PortfolioContext,
  symbols: readonly string[],
  caps: Limits["sectorCaps"],
): GroupCap[] {
  if (caps === undefined) return [];
  const sectors = new Map<string, { name: string; assets: number[] }>();
  for (const [i, symbol] of symbols.entries()) {
    const name = slice.history.sector(symbol);
    if (name === undefined) continue;
    const sector = sectors.get(name.toLowerCase()) ?? { name, assets: [] };
    sector.assets.push(i);
    sectors.set(name.toLowerCase(), sector);
  }
  const found = [...sectors.values()];
  if (found.length === 0) {
    throw new InputError(
      `sectorCaps is set, but on ${slice.date} no symbol has a sector. Give sectors in securities.csv.`,
    );
  }
  if (sum(found.map(({ assets }) => assets.length)) < symbols.length) {
    note("Some symbols had no sector, so no sector cap held them.");
  }
  if (typeof caps === "number") return found.map((sector) => ({ ...sector, cap: caps }));

  const names = listNames(found.map(({ name }) => name).sort());
  for (const name of Object.keys(caps)) {
    if (!sectors.has(name.toLowerCase()))
      note(`sectorCaps names "${name}", but the universe had only ${names}.`);
  }
  return [...sectors].flatMap(([key, sector]) => {
    const given = Object.keys(caps).filter((name) => name.toLowerCase() === key);
    return given.length > 0 ? [{ ...sector, cap: Math.min(...given.map((name) => caps[name])) }] : [];
  });
}
