import { type Cell, formatCsv } from "../../data/csv.js";
import { ORDER_TERMS } from "../orders/planned.js";
import { type AccountHistory, FORMAT, type PaperDay, sumHoldings } from "./record.js";

export const VIEW_FILES = ["account.json", "ledger.csv", "equity.csv", "orders.csv"] as const;

/** The files that show an account's records to people and to other programs. */
export function renderViews({
  opening,
  options,
  days,
}: AccountHistory): Record<(typeof VIEW_FILES)[number], string> {
  const { date, equity, cash } = days.at(-1) ?? {};
  const held = Object.fromEntries([...sumHoldings(days)].sort());
  const orderRows = days.flatMap(({ date, orders }) =>
    orders.map((order) => [
      date,
      order.id,
      order.symbol,
      order.quantity,
      order.kind,
      ...ORDER_TERMS.map((term) => order[term]),
    ]),
  );
  return {
    "account.json": `${JSON.stringify({ format: FORMAT, date, equity, cash, holdings: held, opening, options }, undefined, 2)}\n`,
    "ledger.csv": formatCsv(
      ["date", "type", "symbol", "quantity", "price", "cash"],
      days.flatMap(listLedgerRows),
    ),
    "equity.csv": formatCsv(
      ["date", "equity", "cash"],
      days.map(({ date, equity, cash }) => [date, equity, cash]),
    ),
    "orders.csv": formatCsv(["date", "id", "symbol", "quantity", "kind", ...ORDER_TERMS], orderRows),
  };
}

function listLedgerRows({ date, events }: PaperDay): Cell[][] {
  return events.flatMap((event) => {
    const { type, symbol, quantity, price } = event;
    if (event.type !== "fill") return [[date, type, symbol, quantity, price, event.cash]];
    const fill = [date, type, symbol, quantity, price, -quantity * event.price];
    return event.fee === 0 ? [fill] : [fill, [date, "fee", symbol, 0, undefined, -event.fee]];
  });
}
