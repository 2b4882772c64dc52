import { InputError } from "../core/errors.js";
import { indexFrom, parseDay, weekday } from "../data/day.js";
import { findFirstReady, listSpells } from "../engine/candidates.js";
import { longestWarmUp } from "../engine/strategy/stage-set.js";
import type { PreparedStrategy } from "./prepared-strategy.js";
import type { RunOptions } from "./run-options.js";
import type { Settings } from "./settings.js";

/** Calendar indices, both included. */
export interface Span {
  readonly firstIndex: number;
  readonly lastIndex: number;
}

/** The days that the strategies all trade. */
export function findSpan(
  strategies: readonly PreparedStrategy[],
  settings: Settings,
  { from, to }: Pick<RunOptions, "from" | "to">,
): Span {
  const { days, dates } = settings.market;
  const range = `The data runs from ${dates[0]} to ${dates.at(-1)}.`;
  const askedIndex = from === undefined ? undefined : indexFrom(days, parseDay(from, "The first date"));
  const lastIndex = (to === undefined ? days.length : indexFrom(days, parseDay(to, "The last date") + 1)) - 1;
  if (from !== undefined && to !== undefined && from > to) {
    throw new InputError(`The first date, ${from}, is after the last, ${to}.`);
  }
  if ((askedIndex ?? 0) > lastIndex) {
    throw new InputError(
      `There is no trading day from ${from ?? "the start"} to ${to ?? "the end"}. ${range}`,
    );
  }

  const { index, need, hint } = readiness(strategies, settings);
  if (index >= days.length) throw new InputError(`${need}, which the data never gives. ${range}${hint}`);
  const firstIndex = askedIndex ?? waitOutWeekend(strategies, settings, index, lastIndex);
  if (firstIndex < index || firstIndex > lastIndex) {
    const when = firstIndex < index ? `on ${from}` : `by ${to}`;
    throw new InputError(
      `${need}, which the data does not give ${when}. The first date that works is ${dates[index]}.${hint}`,
    );
  }
  return { firstIndex, lastIndex };
}

/** Data that opens at a weekend has only the markets that never shut. Those that open just after it should not miss the start. */
function waitOutWeekend(
  strategies: readonly PreparedStrategy[],
  settings: Settings,
  index: number,
  lastIndex: number,
): number {
  const { days } = settings.market;
  if (index > 1 || weekday(days[index]) < 5) return index;
  const starts = strategies.flatMap(({ stages }) => listSpells(settings, stages.symbols).flat());
  const soon = starts.flatMap(([start]) =>
    start <= lastIndex && days[start] <= days[index] + 3 ? start : [],
  );
  return soon.reduce((latest, start) => Math.max(latest, start), index);
}

interface Readiness {
  readonly index: number;
  readonly need: string;
  readonly hint: string;
}

/** The first day on which every strategy can trade, and what holds it back. */
function readiness(strategies: readonly PreparedStrategy[], settings: Settings): Readiness {
  let latest: Readiness = { index: settings.riskFreeFrom, need: "The run needs a risk-free rate", hint: "" };
  for (const { name, isBaseline, stages } of strategies) {
    const bars = longestWarmUp(stages);
    const index = findFirstReady(settings.market, listSpells(settings, stages.symbols), bars);
    if (index <= latest.index) continue;
    latest = {
      index,
      need: `${isBaseline ? `The ${name} baseline` : name} needs a symbol in its universe${bars > 1 ? ` with ${bars} bars` : ""}`,
      hint: isBaseline ? " Without baselines (--no-baselines), only the strategy's warm-up counts." : "",
    };
  }
  return latest;
}
