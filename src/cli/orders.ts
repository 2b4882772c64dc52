import { InputError } from "../core/errors.js";
import { DAY_MILLISECONDS, parseDay } from "../data/day.js";
import { symbolFinder } from "../data/files/symbols.js";
import { formatOrders } from "../report/order-table.js";
import { checkOutputFolder, writeOutputFolder } from "../report/output-folder.js";
import { ordersCsv } from "../report/records-csv.js";
import type { Holdings } from "../research/orders/holdings.js";
import { type OrderPlan, orders } from "../research/orders/orders.js";
import { loadStrategy } from "../research/strategy-file.js";
import { accountFromFlags } from "./account-from-flags.js";
import { optionsFromFlags } from "./from-flags.js";
import { print, printJson, printNotes, printWritten } from "./print.js";
import type { RunFlags } from "./run-flags.js";

export type OrdersFlags = RunFlags & { readonly holdings?: string; readonly csv?: boolean };

/** Longer than a weekend with a holiday. */
const STALE_DAYS = 4;

export async function runOrders(file: string, flags: OrdersFlags): Promise<void> {
  const { symbols, out, json, csv } = flags;
  if (json && csv) throw new InputError("Choose one of --json and --csv.");
  if (out !== undefined) checkOutputFolder(out, ["orders.csv"]);
  const { holdings, cash, notes } = await accountFromFlags(flags);
  const strategy = await loadStrategy(file);
  const priced = symbolsToRead(flags, holdings);
  const {
    baselines: _baselines,
    onLog: _onLog,
    ...options
  } = await optionsFromFlags({ ...flags, symbols: priced });
  const plan = await orders(strategy, { ...options, symbols, holdings, cash });
  if (json) printJson(plan);
  else print(csv ? ordersCsv(plan).trimEnd() : formatOrders(plan));
  printNotes([...notes, ...plan.notes, ...dataNotes(plan)]);
  if (out === undefined) return;
  writeOutputFolder(out, plan, { "orders.csv": ordersCsv(plan) });
  printWritten(out);
}

/** A holding outside `--symbols` is sold, which takes its price. Undefined for all the symbols of the data. */
function symbolsToRead({ data, symbols }: OrdersFlags, holdings: Holdings): readonly string[] | undefined {
  if (!symbols) return undefined;
  const find = symbolFinder(symbols);
  const outside = Object.keys(holdings).filter((name) => holdings[name] !== 0 && find(name) === undefined);
  return outside.length === 0 || data === "yahoo" ? [...symbols, ...outside] : undefined;
}

function dataNotes({ date, simulated }: OrderPlan): string[] {
  if (simulated) return ["These orders are for simulated data. Give your own with --data."];
  const age = Math.floor(Date.now() / DAY_MILLISECONDS) - parseDay(date);
  return age > STALE_DAYS ? [`The data is from ${date}, ${age} days ago. Update it before you trade.`] : [];
}
