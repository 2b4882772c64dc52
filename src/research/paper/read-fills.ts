import { formatDay } from "../../data/day.js";
import type { Conventions } from "../../data/files/conventions.js";
import { DATE_HEADINGS, SYMBOL_HEADINGS } from "../../data/files/header.js";
import { isMissing } from "../../data/files/number.js";
import { describeSkipped, readStatement, type Skipped } from "../../data/files/statement.js";
import type { Table } from "../../data/files/table.js";

/** A trade as a broker reports it. */
export interface BrokerFill {
  /** `YYYY-MM-DD`. */
  readonly date: string;
  readonly symbol: string;
  /** Negative for a sale. */
  readonly quantity: number;
  readonly price: number;
  /** In cash. Default 0. */
  readonly fee?: number;
}

const COLUMNS = {
  date: [
    "trade date",
    "execution date",
    "fill date",
    "filled at",
    "exec time",
    "run date",
    "activity date",
    "transaction date",
    ...DATE_HEADINGS,
  ],
  symbol: SYMBOL_HEADINGS,
  quantity: [
    "filled qty",
    "filled quantity",
    "quantity",
    "shares",
    "qty",
    "units",
    "no of shares",
    "number of shares",
  ],
  price: [
    "fill price",
    "filled avg price",
    "average price",
    "avg price",
    "execution price",
    "trade price",
    "t price",
    "price",
    "share price",
    "price per share",
    "price/share",
  ],
  side: [
    "side",
    "buy/sell",
    "b/s",
    "action",
    "transaction type",
    "trans code",
    "direction",
    "transaction",
    "type",
  ],
  commission: [
    "commission",
    "commissions",
    "comm/fee",
    "fees & comm",
    "ib commission",
    "commissions and fees",
    "comm",
  ],
  fee: ["fee", "fees", "other fees"],
  status: ["status"],
  detail: ["data discriminator"],
};

type FillTable = Table<keyof typeof COLUMNS>;

const PURCHASE = /^(b|bot|bto|btc)$|\b(buy|bought|purchased?|cover|reinvest(ment| shares))\b/i;
const SALE = /^(s|ss|sld|sto|stc)$|\b(sell|sold|sale|short)\b/i;
/** In a column of order or account types, which says nothing of the side. */
const NO_SIDE = /^(market|limit|stop.*|cash|margin|trade|fill|stock|equity)$/i;
const NO_TRADE = /div|interest|transfer|journal|split|merger|spin|deposit|withdraw|tax|fee|adjust|sweep/i;
const UNFILLED = /^(cancel|reject|expire|open|pending|new|working)/i;

/** Reads a broker's export of trades. `notes` say what was skipped, such as dividends and transfers. */
export async function readFills(
  file: string,
  conventions: Conventions = {},
): Promise<{ fills: BrokerFill[]; notes: string[] }> {
  const statement = await readStatement(file, {
    ...conventions,
    columns: COLUMNS,
    required: ["date", "symbol", "quantity", "price"],
  });
  const skipped: Skipped[] = [...statement.skipped];
  const fills = statement.tables.flatMap((table) => {
    const trades: number[] = [];
    for (let row = 0; row < table.rowCount; row++) {
      const other = nameOtherRow(table, row);
      if (other === undefined) trades.push(row);
      else skipped.push({ line: table.line(row), kind: "text", text: other });
    }
    return readTrades(table.select(trades));
  });
  return { fills, notes: describeSkipped(file, skipped) };
}

/** What a row is, if it is not a trade. */
function nameOtherRow(table: FillTable, row: number): string | undefined {
  const [side, status, detail] = (["side", "status", "detail"] as const).map((name) =>
    table.textOrEmpty(row, name),
  );
  if (UNFILLED.test(status)) return status;
  // Interactive Brokers lists each execution and lot below its order.
  if (table.has("detail") && detail !== "Order") return detail || "total";
  if (PURCHASE.test(side) || SALE.test(side)) return undefined;
  const [hasQuantity, hasPrice] = (["quantity", "price"] as const).map(
    (name) => !isMissing(table.text(row, name)),
  );
  if (NO_TRADE.test(side) || !(hasQuantity || hasPrice)) return side || table.cells(row).find(Boolean);
  if (!table.has("side") || NO_SIDE.test(side) || /^[-−(]/.test(table.text(row, "quantity")))
    return undefined;
  throw table.cellError(
    row,
    "side",
    'is not a side. Write "buy" or "sell", or remove a row that is no trade',
  );
}

function readTrades(table: FillTable): BrokerFill[] {
  const [quantities, prices] = [table.numbers("quantity"), table.numbers("price")];
  const fees = (["commission", "fee"] as const).flatMap((name) =>
    table.has(name) ? [table.numbers(name)] : [],
  );
  return Array.from(table.days("date"), (day, row) => {
    const [symbol, side] = [table.text(row, "symbol"), table.textOrEmpty(row, "side")];
    if (symbol === "" || Number.isNaN(day) || !(Math.abs(quantities[row]) > 0 && prices[row] > 0)) {
      throw table.error(
        row,
        "the trade needs a date, a symbol, a number of shares and a price. Give them, or remove the row.",
      );
    }
    // A description may go on to name a fund such as "Short Treasury", so the first word that is a side counts.
    const [buys, sells] = [PURCHASE, SALE].map((words) => words.exec(side)?.index ?? Infinity);
    const isCover = /\bcover\b/i.test(side);
    const sign = buys === sells ? Math.sign(quantities[row]) : buys < sells || isCover ? 1 : -1;
    const fee = fees.reduce((total, column) => total + Math.abs(column[row] || 0), 0);
    return {
      date: formatDay(day),
      symbol,
      quantity: sign * Math.abs(quantities[row]),
      price: prices[row],
      fee,
    };
  });
}
