import * as z from "zod";
import type { BrokerSettings } from "../account/broker.js";
import { indexFrom, parseDay } from "../data/day.js";
import type { Market } from "../data/market.js";
import { dueDays } from "../market/schedule.js";

/** Cash paid in at the first close on or after a date, or taken out if negative. */
export interface CashFlow {
  /** `YYYY-MM-DD`. */
  readonly date: string;
  readonly amount: number;
}

/** An amount for the first trading day of each month, or a dated list. */
export type Contribution = number | readonly CashFlow[];

export const contributionSchema: z.ZodType<Contribution> = z.union(
  [z.number(), z.array(z.strictObject({ date: z.string(), amount: z.number() }))],
  "must be a monthly amount, or a list of { date, amount }",
);

export function scheduleCashFlows(contribution: Contribution, { days }: Market): BrokerSettings["cashFlows"] {
  if (contribution === 0) return undefined;
  if (typeof contribution === "number") {
    const isDue = dueDays("monthly", days, -1);
    return (index, isFirstDay) => (!isFirstDay && isDue(index) ? contribution : 0);
  }
  const amounts = new Float64Array(days.length + 1);
  for (const { date, amount } of contribution) {
    const day = parseDay(date, "The date of a contribution");
    if (day >= days[0]) amounts[indexFrom(days, day)] += amount;
  }
  return (index) => amounts[index];
}

/** What a result says of the dated cash flows that its run did not reach. */
export function noteMissedFlows(
  contribution: Contribution,
  { dates }: Market,
  firstIndex: number,
  lastIndex: number,
): string[] {
  if (typeof contribution === "number") return [];
  const isEarly = (date: string): boolean =>
    firstIndex > 0 ? date <= dates[firstIndex - 1] : date < dates[0];
  const missed = contribution.filter(({ date }) => isEarly(date) || date > dates[lastIndex]);
  if (missed.length === 0) return [];
  return [
    `${missed.length} of the ${contribution.length} contributions are dated outside the run, and were not paid.`,
  ];
}
