import { append } from "../core/lists.js";
import { indexFrom, weekday } from "../data/day.js";
import { latestBar, type Market, type Security } from "../data/market.js";

/** The longest that an exchange shuts, as over Japan's Golden Week or the Chinese New Year. */
const LONGEST_CLOSURE_DAYS = 11;
/** A symbol that was away this often in the past year has holidays of its own. */
const HABITUAL_ABSENCES = 3;

/**
 * Of symbols that have no bar at a calendar index, those whose market is only shut. The rest are halted. Data seldom
 * names the exchange, so it is judged from the past: a short absence is a closure at a weekend, when the symbol is often
 * away, or when another symbol with the same days is away too. On the data's last day, its file is taken to be late.
 */
export function findShut(
  { securities, days }: Market,
  absent: readonly number[],
  index: number,
): Set<number> {
  const today = days[index];
  const isLastDay = index === days.length - 1;
  const shut = new Set<number>();
  const byCalendar = new Map<string, number[]>();
  for (const id of absent) {
    const security = securities[id];
    if (!mayReopenSoon(security, days, index)) continue;
    if (isLastDay || weekday(today) >= 5 || countAbsences(security, days, index) >= HABITUAL_ABSENCES)
      shut.add(id);
    else {
      const bar = latestBar(security, index);
      append(byCalendar, `${security.days[bar]} ${bar - indexFrom(security.days, today - 365)}`, id);
    }
  }
  for (const ids of byCalendar.values()) if (ids.length > 1) for (const id of ids) shut.add(id);
  return shut;
}

/** Whether a symbol has been away no longer than an exchange shuts, or than its own bars are usually apart. */
function mayReopenSoon(security: Security, calendar: Int32Array, index: number): boolean {
  const bar = latestBar(security, index);
  if (bar < 0) return false;
  const { days } = security;
  const spacing = bar < 2 ? 0 : Math.min(days[bar] - days[bar - 1], days[bar - 1] - days[bar - 2]);
  return calendar[index] - days[bar] <= Math.max(LONGEST_CLOSURE_DAYS, 1.5 * spacing);
}

/** The spells without a bar that ended in the year up to a calendar index. */
function countAbsences({ barAt, firstIndex }: Security, calendar: Int32Array, index: number): number {
  if (!barAt) return 0;
  const end = Math.min(index - firstIndex, barAt.length);
  let absences = 0;
  for (let at = Math.max(indexFrom(calendar, calendar[index] - 365) - firstIndex, 2); at < end; at++) {
    if (barAt[at] !== barAt[at - 1] && barAt[at - 1] === barAt[at - 2]) absences++;
  }
  return absences;
}
