import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marketFromArrays, paper, Random } from "../../../src/index.js";
import { folderWith } from "../../support/files.js";

/** Traded bars of three symbols. `A` splits 3 for 1 on day 30, and `B` pays dividends. */
export function randomBars(days = 70) {
  const random = new Random("paper");
  const columns = {};
  for (const symbol of ["A", "B", "C"]) {
    const own = { open: [], high: [], low: [], close: [], split: [], dividend: [] };
    for (let day = 0, close = 90; day < days; day++) {
      const split = symbol === "A" && day === 30 ? 3 : 1;
      const open = (close / split) * Math.exp(0.01 * random.normal());
      close = open * Math.exp(0.025 * random.normal());
      const dividend = symbol === "B" && day % 20 === 10 ? 0.5 : 0;
      const bar = {
        open,
        high: 1.01 * Math.max(open, close),
        low: 0.99 * Math.min(open, close),
        close,
        split,
        dividend,
      };
      for (const name in own) own[name].push(bar[name]);
    }
    columns[symbol] = own;
  }
  return columns;
}

/** The market as it stood on the evening of one day. */
export function marketUpTo(columns, day) {
  const cut = (own) =>
    Array.isArray(own)
      ? own.slice(0, day + 1)
      : Object.fromEntries(Object.entries(own).map(([name, values]) => [name, cut(values)]));
  return marketFromArrays(cut(columns));
}

/** A new account, as a function that calls it on the evening of a day. */
export function newAccount(strategy, columns, options = {}) {
  const account = join(folderWith(), "account");
  const call = (day, more = {}, source = strategy) =>
    paper(source, { account, market: marketUpTo(columns, day), ...options, ...more });
  return Object.assign(call, { folder: account, read: (name) => readFileSync(join(account, name), "utf8") });
}

export function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return Object.fromEntries(
    files.map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), "utf8")]),
  );
}
