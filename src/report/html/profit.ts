import { addUp, type Profit } from "../../analytics/profit.js";
import { NO_SECTOR } from "../../analytics/risk-shares.js";
import type { BacktestResult } from "../../research/result.js";
import { PROFIT_HEADINGS, profitAmounts } from "../account-tables.js";
import { formatNumber } from "../format.js";
import { inWords } from "../wording.js";
import type { Block, Section } from "./page.js";

const NAMED = 3;

/** Amounts of cash, with cents only for a small account. */
export function cashFormat({ equity }: BacktestResult): (amount: number) => string {
  return (amount) => formatNumber(amount, equity[0] < 1000 ? 2 : 0);
}

function summary(result: BacktestResult): string {
  const { pnl, interest } = result;
  const cash = cashFormat(result);
  const name = (rows: typeof pnl): string =>
    inWords(rows.slice(0, NAMED).map((row) => `${row.symbol} (${cash(row.pnl)})`));
  const [gains, losses] = [
    name(pnl.filter((row) => row.pnl > 0)),
    name(pnl.filter((row) => row.pnl < 0).reverse()),
  ];
  const total = addUp(pnl).pnl + interest;
  return [
    `It ${total < 0 ? "lost" : "made"} ${cash(Math.abs(total))}${interest === 0 ? "" : `, counting interest of ${cash(interest)}`}.`,
    gains && `It gained most on ${gains}.`,
    losses && `It lost most on ${losses}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function profitSection(result: BacktestResult): Section {
  const { pnl, pnlBySector } = result;
  if (pnl.length === 0) return { title: "Profit", blocks: [{ kind: "symbol-search" }] };
  const cells = (profit: Profit): string[] => profitAmounts(profit).map(cashFormat(result));
  const hasSectors = pnl.some(({ sector }) => sector !== undefined);
  const bySymbol: Block = {
    kind: "table",
    title: "Profit by symbol",
    caption:
      "With what is still held at its last close. Choose a symbol for its price, trades, weight and views.",
    header: ["Symbol", ...(hasSectors ? ["Sector"] : []), ...PROFIT_HEADINGS],
    textColumns: hasSectors ? 2 : 1,
    deciding: PROFIT_HEADINGS.slice(0, 3),
    symbolColumn: 0,
    rows: pnl.map((row) => [row.symbol, ...(hasSectors ? [row.sector ?? ""] : []), ...cells(row)]),
  };
  const bySector: Block = {
    kind: "table",
    title: "Profit by sector",
    folded: true,
    header: ["Sector", ...PROFIT_HEADINGS],
    rows: pnlBySector.map((row) => [row.sector ?? NO_SECTOR, ...cells(row)]),
  };
  return {
    title: "Profit",
    blocks: [
      { kind: "lead", text: summary(result) },
      { kind: "symbol-search" },
      bySymbol,
      ...(hasSectors ? [bySector] : []),
    ],
  };
}
