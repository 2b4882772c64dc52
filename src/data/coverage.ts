import { buildMarket } from "./build-market.js";
import { formatDay } from "./day.js";
import { describeEarlyEnds, findEarlyEnds } from "./delistings.js";
import { type Finding, formatActionRow } from "./findings.js";
import type { Security } from "./market.js";
import type { Reading, Unused } from "./read-source.js";

export interface SymbolCoverage {
  readonly symbol: string;
  readonly first: string;
  readonly last: string;
  readonly bars: number;
  /** Days within its range on which other symbols traded and it did not. */
  readonly missingBars: number;
  /** The longest wait for a bar, where that is more than a week. */
  readonly longestGap: { readonly after: string; readonly days: number } | null;
  readonly splits: number;
  readonly dividends: number;
  readonly caps: number;
  readonly posts: number;
}

export interface Coverage {
  readonly simulated: boolean;
  readonly symbols: readonly SymbolCoverage[];
  readonly series: readonly { name: string; first: string; last: string; values: number }[];
  readonly fields: readonly { name: string; symbols: number; values: number }[];
  /** Faults first. */
  readonly findings: readonly Pick<Finding, "level" | "kind" | "symbol" | "message">[];
  /** The rows that the faults propose for `actions.csv`, under `ACTIONS_HEADER`. */
  readonly proposedActions: readonly string[];
  readonly unused: readonly Unused[];
}

const LEVELS = ["fault", "warning", "detail"];

/** What a source holds. It may have faults. */
export function measureCoverage(reading: Reading): Coverage {
  const actions = new Map(reading.bars.map((bars) => [bars.symbol, bars.actions ?? []]));
  const market = buildMarket({ ...reading, bars: reading.bars.map((bars) => ({ ...bars, actions: [] })) });
  const ends = reading.unused ? describeEarlyEnds(findEarlyEnds(reading.bars)) : [];
  const findings = [
    ...reading.findings,
    ...ends.map((message): Finding => ({ level: "warning", kind: "early end", message })),
  ].sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  return {
    simulated: market.simulated,
    symbols: market.securities.map((security) => {
      const { symbol, days } = security;
      return {
        symbol,
        ...formatRange(days),
        bars: days.length,
        missingBars: (security.barAt?.length ?? days.length) - days.length,
        longestGap: longestGap(security),
        splits: actions.get(symbol)?.filter(({ split }) => split !== 1).length ?? 0,
        dividends: actions.get(symbol)?.filter(({ dividend }) => dividend !== 0).length ?? 0,
        caps: security.snapshots.filter(({ marketCap }) => marketCap !== undefined).length,
        posts: security.posts?.times.length ?? 0,
      };
    }),
    series: market.series.map(({ name, days }) => ({ name, ...formatRange(days), values: days.length })),
    fields: (market.fields ?? []).map(({ table, name, rows }) => ({
      name: `${table}.${name}`,
      symbols: rows.length,
      values: rows.reduce((count, { values }) => count + values.filter(Number.isFinite).length, 0),
    })),
    findings: findings.map(({ level, kind, symbol, message }) => ({ level, kind, symbol, message })),
    proposedActions: [
      ...new Set(findings.flatMap(({ symbol = "", row }) => (row ? formatActionRow(symbol, row) : []))),
    ],
    unused: reading.unused ?? [],
  };
}

function formatRange(days: Int32Array): { first: string; last: string } {
  return { first: formatDay(days[0]), last: formatDay(days[days.length - 1]) };
}

function longestGap({ days }: Security): SymbolCoverage["longestGap"] {
  let longest = 7;
  let before = -1;
  for (let bar = 1; bar < days.length; bar++) {
    if (days[bar] - days[bar - 1] > longest) [longest, before] = [days[bar] - days[bar - 1], bar - 1];
  }
  return before < 0 ? null : { after: formatDay(days[before]), days: longest };
}
