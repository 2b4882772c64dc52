import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import { recordConditions } from "../conditions.js";
import type { Holdings } from "../orders/holdings.js";
import { type CheckedRunOptions, type RunOptions, runShape } from "../run-options.js";
import type { BrokerFill } from "./read-fills.js";
import type { AccountHistory, Opening } from "./record.js";

/** An option that is left out keeps the value that it last had in this account. */
export interface PaperOptions extends RunOptions {
  /** The account's folder. */
  readonly account: string;
  /** The day at whose close the account opens. Default: the latest. */
  readonly from?: string;
  /** The cash that it opens with. Default: 1,000,000, or 0 beside `holdings`. */
  readonly cash?: number;
  /** The shares that it opens with. */
  readonly holdings?: Holdings;
  /** What the market was converted to by `loadMarket`, if it was. It cannot change, since the record is in it. */
  readonly currency?: string;
  /** All that a broker did on the new days, in place of the simulated fills. */
  readonly fills?: readonly BrokerFill[];
  /** Also backtests the days before the account opened, for the result's `expectation`. Default false. */
  readonly expectation?: boolean;
}

const fill = z.strictObject({
  date: z.string(),
  symbol: z.string(),
  quantity: z.number().refine((quantity) => quantity !== 0, "must not be 0"),
  price: z.number().positive("must be above 0"),
  fee: z.number().optional(),
});

const shape = {
  ...runShape,
  account: z.string(),
  currency: z.string().optional(),
  cash: z.number().optional(),
  holdings: z.record(z.string(), z.number()).optional(),
  fills: z.array(fill).optional(),
  expectation: z.boolean().default(false),
};

type CheckedPaperOptions = Omit<CheckedRunOptions, "cash"> & Pick<PaperOptions, "cash" | "holdings">;

/** The given options over the account's stored ones. */
export function mergeOptions(
  given: PaperOptions,
  { options: stored, opening }: AccountHistory,
): CheckedPaperOptions {
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const param = { ...(stored?.param as object), ...given.param };
  const options = parseOptions("paper", shape, { ...stored, ...Object.fromEntries(defined), param });
  if (opening) checkOpening(given, opening);
  return options;
}

/** The same command may be run every evening, so what opened the account may be given again, but not changed. */
function checkOpening({ account, cash, holdings, market, currency }: PaperOptions, opening: Opening): void {
  if (market.simulated !== opening.simulated) {
    throw new InputError(
      `${account} was opened on ${opening.simulated ? "simulated" : "real"} data. Give the same --data.`,
    );
  }
  const differs = {
    "--currency": currency !== undefined && currency.toUpperCase() !== opening.currency,
    "--cash": cash !== undefined && cash !== opening.cash,
    "--holdings": holdings !== undefined && !isDeepStrictEqual({ ...holdings }, { ...opening.holdings }),
  };
  const [flag] = Object.entries(differs).find(([, isDifferent]) => isDifferent) ?? [];
  if (flag) throw reopeningError(account, opening, flag);
}

/** The error for an option that differs from the one that the account was opened with. */
export function reopeningError(account: string, { date }: Opening, flag: string): InputError {
  return new InputError(
    `${account} was opened on ${date} with another ${flag}. Leave it out, or give a new --account. ` +
      "To record trades use --fills, and to pay cash in use --contribution.",
  );
}

/** What later calls take over, as it reads back from JSON. A parameter is text where it is infinite. */
export function storeOptions(options: CheckedRunOptions, asked: readonly string[]): Record<string, unknown> {
  const { from: _from, to: _to, cash: _cash, param, ...kept } = recordConditions(options);
  const entries = Object.entries(param).filter(([name]) => asked.includes(name));
  const values = entries.map(([name, value]) => [
    name,
    Math.abs(Number(value)) === Infinity ? String(value) : value,
  ]);
  return JSON.parse(JSON.stringify({ ...kept, param: Object.fromEntries(values) }));
}
