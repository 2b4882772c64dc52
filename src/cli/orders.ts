import { formatOrders } from "../report/order-table.js";
import { checkOutputFolder, writeOutputFolder } from "../report/output-folder.js";
import { ordersCsv } from "../report/records-csv.js";
import { orders } from "../research/orders/orders.js";
import { loadStrategy } from "../research/strategy-file.js";
import { accountFromFlags } from "./account-from-flags.js";
import { optionsFromFlags } from "./from-flags.js";
import { dataNotes, symbolsToRead } from "./live-data.js";
import { print, printJson, printNotes, printWritten } from "./print.js";
import type { RunFlags } from "./run-flags.js";

export type OrdersFlags = RunFlags & { readonly holdings?: string; readonly csv?: boolean };

export async function runOrders(file: string, flags: OrdersFlags): Promise<void> {
  const { symbols, out, json, csv } = flags;
  if (out !== undefined) checkOutputFolder(out, ["orders.csv"]);
  const { holdings, cash, notes } = await accountFromFlags(flags);
  const strategy = await loadStrategy(file);
  const priced = symbolsToRead(
    flags,
    Object.keys(holdings).filter((name) => holdings[name] !== 0),
  );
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
