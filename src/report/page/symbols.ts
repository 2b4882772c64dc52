import { formatDay } from "../../data/day.js";
import { fromColumn, type SymbolRecord } from "../columns.js";
import { counted, formatNumber, formatPercent } from "../format.js";
import { captionTruncated } from "../html/compact.js";
import type { Block, Plot, Section, Series, Table } from "../html/page.js";
import { tradeTable } from "../trade-table.js";
import { page, unpack } from "./data.js";

const packed = new Map(page.symbols?.packed);

export const SYMBOLS: readonly string[] = [...packed.keys()];

export function hasRecord(symbol: string): boolean {
  return packed.has(symbol);
}

/** The symbol that a reader typed, in any letter case. */
export function findSymbol(text: string): string | undefined {
  return packed.has(text)
    ? text
    : SYMBOLS.find((symbol) => symbol.toLowerCase() === text.trim().toLowerCase());
}

function readRecord(symbol: string): SymbolRecord {
  return unpack(packed.get(symbol) ?? "");
}

export function symbolTrades(
  symbol: string,
  { trades, tradeCount }: SymbolRecord = readRecord(symbol),
): Table {
  const [days, quantities, prices, fees] = [trades.days, trades.quantities, trades.prices, trades.fees].map(
    fromColumn,
  );
  const list = days.map((day, i) => ({
    date: formatDay(day),
    symbol,
    quantity: quantities[i],
    price: prices[i],
    fee: fees[i],
  }));
  const caption = captionTruncated(
    "Prices are as traded, with slippage.",
    list.length,
    tradeCount,
    "trades, the latest",
  );
  return { ...tradeTable(list), title: "Trades", caption };
}

function pricePlot(record: SymbolRecord, x: readonly number[]): Plot {
  const prices = fromColumn(record.logPrices).map(Math.exp);
  const [days, quantities] = [record.trades.days, record.trades.quantities].map(fromColumn);
  const dots = (name: string, colour: number, side: number): Series => {
    const own = new Set(days.filter((_, i) => side * quantities[i] > 0));
    return { name, colour, dots: true, values: x.map((day, i) => (own.has(day) ? prices[i] : null)) };
  };
  const stride = page.symbols?.stride ?? 1;
  const spacing =
    stride > 1
      ? ` To keep the page small, it shows one trading day in ${stride}, and those of the trades.`
      : "";
  return {
    ...{ kind: "plot", style: "lines", x, xUnit: "day", unit: "number", title: "Price and trades" },
    caption: `The close, adjusted for splits and dividends, with a dot on the day of each trade.${spacing}`,
    series: [dots("bought", 0, 1), dots("sold", 4, -1), { name: "close", colour: "grey", values: prices }],
  };
}

function viewPlots({ views, viewCount }: SymbolRecord, ends: readonly number[]): Block[] {
  const shown = views.reduce((total, { days }) => total + days.length - 1, 0);
  const kinds = [
    ["score", "Views, as scores", "number", "Each score, from −1 to 1, on the day that it was given."],
    [
      "expectedReturn",
      "Views, as returns",
      "percent",
      "Each expected return, over its own horizon, on the day that it was given.",
    ],
  ] as const;
  return kinds.flatMap(([kind, title, unit, caption]): Block[] => {
    const lines = views.filter((line) => line.kind === kind);
    if (lines.length === 0) return [];
    const x = [...new Set([...ends, ...lines.flatMap(({ days }) => fromColumn(days))])].sort((a, b) => a - b);
    const series = lines.map(({ name, colour, days, values }): Series => {
      const given = fromColumn(values);
      const byDay = new Map(fromColumn(days).map((day, i) => [day, given[i]]));
      return { name, colour, dots: true, values: x.map((day) => byDay.get(day) ?? null) };
    });
    const cut = captionTruncated(caption, shown, viewCount, "views, evenly spaced");
    return [
      { kind: "plot", style: "lines", steps: true, title, caption: cut, x, xUnit: "day", unit, series },
    ];
  });
}

export function symbolSection(symbol: string): Section {
  const record = readRecord(symbol);
  const [x, weights, profits] = [record.days, record.weights, record.profits].map(fromColumn);
  const plot = { kind: "plot", style: "lines", half: true, x, xUnit: "day" } as const;
  const text =
    record.tradeCount === 0
      ? "It was never held."
      : `Its profit was ${formatNumber(profits.at(-1), record.profits[0])} after costs, from ${counted(record.tradeCount, "trade")}. ` +
        `It ended at ${formatPercent(weights.at(-1), 2)} of the account.`;
  const held: Block[] = [
    {
      ...plot,
      title: "Weight held",
      steps: true,
      unit: "percent",
      series: [{ name: "weight", colour: 0, values: weights }],
    },
    {
      ...plot,
      title: "Profit so far",
      unit: "number",
      series: [{ name: "profit", colour: 0, values: profits }],
    },
  ];
  return {
    title: symbol,
    blocks: [
      { kind: "lead", text: record.viewCount > 0 ? text : `${text} No alpha gave a view on it.` },
      pricePlot(record, x),
      ...(record.tradeCount > 0 ? held : []),
      ...viewPlots(record, [...x.slice(0, 1), ...x.slice(-1)]),
      ...(record.tradeCount > 0 ? [{ ...symbolTrades(symbol, record), symbolColumn: undefined }] : []),
    ],
  };
}
