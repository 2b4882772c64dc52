import { DAY_MILLISECONDS, parseDay } from "../data/day.js";
import { InputError } from "../math/errors.js";
import { formatOrders, ordersCsv } from "../report/order-table.js";
import { checkOutputFolder, writeOutputFolder } from "../report/output-folder.js";
import { readHoldings } from "../research/orders/holdings.js";
import { orders } from "../research/orders/orders.js";
import { loadStrategy } from "../research/strategy-file.js";
import type { RunFlags } from "./flags.js";
import { optionsFromFlags } from "./from-flags.js";
import { print, printJson } from "./print.js";
import { printNote } from "./progress.js";

export type OrdersFlags = RunFlags & { readonly holdings?: string; readonly csv?: boolean };

/** Longer than a weekend with a holiday. */
const STALE_DAYS = 4;

export async function runOrders(file: string, flags: OrdersFlags): Promise<void> {
  const { cash, out, json, csv, decimalMark } = flags;
  if (cash === undefined) throw new InputError("Give the cash in your account with --cash, even if it is 0.");
  if (json && csv) throw new InputError("Choose one of --json and --csv.");
  if (out !== undefined) checkOutputFolder(out, ["orders.csv"]);
  const holdings = flags.holdings === undefined ? {} : await readHoldings(flags.holdings, { decimalMark });
  const strategy = await loadStrategy(file);
  const { baselines: _baselines, onLog: _onLog, ...options } = await optionsFromFlags(flags);
  const plan = await orders(strategy, { ...options, holdings, cash });
  if (json) printJson(plan);
  else print(csv ? ordersCsv(plan).trimEnd() : formatOrders(plan));
  for (const note of plan.notes) printNote(`note: ${note}`);
  const age = Math.floor(Date.now() / DAY_MILLISECONDS) - parseDay(plan.date);
  if (plan.simulated) printNote("note: These orders are for simulated data. Give your own with --data.");
  else if (age > STALE_DAYS)
    printNote(`note: The data is from ${plan.date}, ${age} days ago. Update it before you trade.`);
  if (out === undefined) return;
  writeOutputFolder(out, plan, { "orders.csv": ordersCsv(plan) });
  printNote(`Wrote the results to ${out}`);
}
