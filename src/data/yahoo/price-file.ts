import { InputError } from "../../core/errors.js";
import { formatCsv } from "../csv.js";
import { formatDay, indexFrom } from "../day.js";
import { readTable } from "../files/read-table.js";
import type { CorporateAction } from "../market.js";
import { FETCHED_HEADER as HEADER } from "../prices/columns.js";
import { type PriceHistory, roundPrice } from "./traded-history.js";

/** Moves each action to the first bar on or after its day, and joins those that then share a bar. */
export function actionsOnBars({ bars, actions }: PriceHistory): CorporateAction[] {
  const days = Int32Array.from(bars, ({ day }) => day);
  const placed = new Map<number, CorporateAction>();
  // On one day the split comes first, because the dividend is for each new share.
  for (const action of actions.toSorted((a, b) => a.day - b.day || a.dividend - b.dividend)) {
    const day = days.at(indexFrom(days, action.day));
    if (day === undefined) break;
    const { split = 1, dividend = 0 } = placed.get(day) ?? {};
    placed.set(day, {
      day,
      split: split * action.split,
      dividend: roundPrice(dividend / action.split + action.dividend),
    });
  }
  return [...placed.values()];
}

export function formatFetchedFile(symbol: string, history: PriceHistory): string {
  const actions = new Map(actionsOnBars(history).map((action) => [action.day, action]));
  const rows = history.bars.map(({ day, open, high, low, close, volume }) => {
    const { split = 1, dividend = 0 } = actions.get(day) ?? {};
    return [formatDay(day), symbol, open, high, low, close, volume, dividend, split === 1 ? 0 : split];
  });
  return formatCsv(HEADER, rows);
}

/** Reads back a file that was fetched. One that the user has added to is refused, so that it is not replaced. */
export async function readFetchedFile(path: string, symbol: string): Promise<PriceHistory> {
  const columns = Object.fromEntries(HEADER.map((name) => [name, [name]]));
  const table = await readTable(path, { columns, required: HEADER });
  const days = table.days("date");
  const [open, high, low, close, volume, dividend, split] = HEADER.slice(2).map((name) =>
    table.numbers(name),
  );
  const isOurs =
    table.header.cells.length === HEADER.length &&
    table.texts("symbol").every((text) => text === symbol) &&
    days.every(Number.isInteger);
  if (!isOurs)
    throw new InputError(`${path} has columns or rows of your own. Move it away to fetch ${symbol}.`);
  const rows = [...days.keys()].sort((a, b) => days[a] - days[b]);
  return {
    bars: rows.map((row) => ({
      day: days[row],
      open: open[row],
      high: high[row],
      low: low[row],
      close: close[row],
      volume: volume[row],
    })),
    actions: rows
      .map((row) => ({ day: days[row], split: split[row] || 1, dividend: dividend[row] || 0 }))
      .filter((action) => action.split !== 1 || action.dividend !== 0),
  };
}
