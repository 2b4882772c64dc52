import { listSpells } from "../engine/candidates.js";
import { narrowCalendar } from "../market/narrow-calendar.js";
import { measureBarsPerYear } from "../market/year-length.js";
import type { PreparedStrategy } from "./prepared-strategy.js";
import { checkRiskFreeRates } from "./risk-free.js";
import type { RunOptions } from "./run-options.js";
import { resolveSettings, type Settings } from "./settings.js";
import { findSpan, type Span } from "./span.js";

/** The days of a run. The span's indices are those of `settings.market`, whose calendar is the run's own. */
export interface Plan {
  readonly settings: Settings;
  readonly span: Span;
}

/** Strategies that run side by side share their days: those on which something in any of their universes trades. */
export function planRun(
  strategies: readonly PreparedStrategy[],
  shared: Settings,
  range: Pick<RunOptions, "from" | "to">,
): Plan {
  const settings = fitCalendar(strategies, shared);
  const span = findSpan(strategies, settings, range);
  return { settings: fitSpan(settings, span), span };
}

/** The settings on the calendar of the strategies' universes. */
export function fitCalendar(strategies: readonly PreparedStrategy[], shared: Settings): Settings {
  const { options } = shared;
  const fixedLists = new Map(strategies.map(({ stages }) => [stages.symbols?.join(), stages.symbols]));
  const universes = [...fixedLists.values()].map((symbols) => listSpells(options, symbols));
  const ids = [...options.market.symbols.keys()].filter((id) =>
    universes.some((spells) => spells[id].length > 0),
  );
  const market = narrowCalendar(options.market, ids);
  return market === shared.market ? shared : resolveSettings(options, market);
}

/** The settings with the length of a year that a span's days have. */
export function fitSpan(settings: Settings, span: Span): Settings {
  const { market, options, riskFreeRates } = settings;
  checkRiskFreeRates(market, riskFreeRates, options, span);
  const barsPerYear = options.barsPerYear ?? measureBarsPerYear(market.days, span.firstIndex, span.lastIndex);
  return { ...settings, barsPerYear };
}
