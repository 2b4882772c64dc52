import { InputError } from "../../core/errors.js";
import { readsAsDate } from "../files/date.js";
import { columnsFlag, plainHeading } from "../files/header.js";
import type { PriceTable } from "./columns.js";
import { type Layout, usedColumns } from "./layout.js";
import {
  type BarColumns,
  encloses,
  findBars,
  findOpenAndClose,
  followsClose,
  isChange,
  isVolume,
  type Sample,
  sampleColumns,
} from "./shapes.js";

// Refuses a price file whose values show that its header was misread, and says which `--columns` to give.

const TICKER = /^[\^A-Z\d.=&/-]+$/;
const BAR_WORD = /(^|[\s._(-])(open|high|low|vol|volume)($|[\s._)-])/i;
/** Large numbers that change as volumes do. */
const NOT_VOLUME = /amount|turnover|value|trades|count|interest|cap|deliv|adj|avg|average|额/;
const ACTION_WORD = /divid|split|adj|factor|^cfac/;
/** Tickers' prices can look like bars for a few rows by chance. */
const LEAST_TELLING_ROWS = { tickers: 20, words: 3 };

export function checkColumns(layout: Layout): void {
  checkImpliedOrder(layout);
  if (layout.isWide) checkWide(layout);
  else checkUnused(layout);
}

function isNewestFirst({ table, dateColumn }: Pick<Layout, "table" | "dateColumn">): boolean {
  const [first, last] = table.rowCount > 0 ? table.select([0, table.rowCount - 1]).days(dateColumn) : [];
  return first > last;
}

function checkWide(layout: Layout): void {
  const { table, placements, isStated } = layout;
  const { cells } = table.header;
  if (isStated) return;
  const columns = placements.map(({ columns: { close } }) => close);
  const areTickers = columns.every((column) => TICKER.test(cells[column]));
  const sample = sampleColumns(table, columns);
  const values = [...sample.values()];
  const isTelling = table.rowCount >= LEAST_TELLING_ROWS[areTickers ? "tickers" : "words"];
  const hasVolumes =
    table.has("volume") &&
    sample.get(table.indexOf("volume"))?.every((value) => !(value % 1) && !(value < 1000));
  // Among hundreds of symbols, one may be as wild as a volume.
  const oddColumns = values.filter((column) => isChange(column) || (isTelling && isVolume(column))).length;
  const isMisread =
    table.header.isImplied ||
    hasVolumes ||
    oddColumns > columns.length / 20 ||
    (cells.some((cell) => /close/i.test(cell)) && cells.some((cell) => BAR_WORD.test(cell))) ||
    (isTelling &&
      (findBars(sample, !areTickers, isNewestFirst(layout)) ??
        (!areTickers && findOpenAndClose(sample, isNewestFirst(layout)))));
  if (isMisread) throw unknownHeader(table, layout.dateColumn);
}

/** The order that is taken for a file without a header must be borne out by its values. */
export function checkImpliedOrder(layout: Layout): void {
  const { table, placements } = layout;
  if (!table.header.isImplied || table.header.named.length > 0) return;
  if (layout.isWide) throw unknownHeader(table, layout.dateColumn);
  const { open, high, low, close, volume } = placements[0].columns;
  if (open === undefined || high === undefined || low === undefined || table.rowCount === 0) return;
  const sample = sampleColumns(table, [open, high, low, close, ...(volume === undefined ? [] : [volume])]);
  const [opens, highs, lows, closes, volumes] = [open, high, low, close, volume ?? -1].map((column) =>
    sample.get(column),
  );
  if (!opens || !highs || !lows || !closes) return;
  const isVolumeAPrice =
    volumes !== undefined &&
    !volumes.every(Number.isInteger) &&
    volumes.every((value, row) => value <= highs[row]) &&
    !isVolume(volumes) &&
    volumes.every(
      (value, row) =>
        row === 0 || Math.abs(value / closes[row] / (volumes[row - 1] / closes[row - 1]) - 1) < 0.1,
    );
  const isInOrder =
    encloses(highs, lows, opens) &&
    encloses(highs, lows, closes) &&
    !followsClose(closes, opens, isNewestFirst(layout));
  if (!isInOrder || isVolumeAPrice) throw unknownHeader(table, layout.dateColumn);
}

/** A volume, a dividend or a split that went unused would change results. */
function checkUnused(layout: Layout): void {
  const { table } = layout;
  const { cells, matches, named } = table.header;
  const known = [...usedColumns(layout), ...named, ...[...matches.values()].flat()];
  const lacksVolume = !table.has("volume") && !table.has("quoteVolume");
  const lacksActions =
    !table.has("adjustedClose") && !table.has("adjustmentFactor") && !table.has("restatedClose");
  const mayBeAction = (column: number): boolean =>
    lacksActions && ACTION_WORD.test(plainHeading(cells[column])) && !/yield|date|vol/i.test(cells[column]);
  const mayBeVolume = (column: number): boolean =>
    lacksVolume && !NOT_VOLUME.test(plainHeading(cells[column])) && cells[column] !== "";
  const suspects = [...cells.keys()].filter(
    (column) => !known.includes(column) && (mayBeAction(column) || mayBeVolume(column)),
  );
  if (suspects.length === 0) return;
  for (const [column, values] of sampleColumns(table, suspects)) {
    const heading = cells[column];
    const orIgnore = `If it is not needed, give ${columnsFlag(["ignore", heading])}.`;
    if (mayBeVolume(column) && isVolume(values)) {
      throw new InputError(
        `${table.file} has a column "${heading}" that looks like volumes. If it is, give ${columnsFlag(["volume", heading])}. ${orIgnore}`,
      );
    }
  }
  const action = suspects.find((column) => mayBeAction(column) && new Set(table.texts(column)).size > 1);
  if (action === undefined) return;
  const heading = cells[action];
  const changesDaily = new Set(table.texts(action)).size > table.rowCount / 2;
  const name = /divid/i.test(heading)
    ? "dividend"
    : /split/i.test(heading)
      ? "split"
      : changesDaily && "adj_close";
  const ifKnown = name
    ? `If it is the ${name}, give ${columnsFlag([name, heading])}.`
    : `If the close × it is the adjusted close, give ${columnsFlag(["adj_factor", heading])}.`;
  throw new InputError(
    `${table.file} has a column "${heading}" that may adjust its prices. ${ifKnown} ` +
      `Otherwise give ${columnsFlag(["ignore", heading])}, and put its splits and dividends in actions.csv.`,
  );
}

/** The error for a file whose close cannot be found, with the columns that its values suggest. */
export function unknownHeader(table: PriceTable, dateColumn: number): InputError {
  const { cells, isImplied } = table.header;
  const headings = isImplied ? cells.map((_, column) => String(column + 1)) : cells;
  const others = [...cells.keys()].filter((column) => column !== dateColumn);
  const sample = sampleColumns(table, others);
  const hasDates = table.rowCount > 0 && readsAsDate(table.text(0, dateColumn));
  const guessed = guessColumns(sample, hasDates && isNewestFirst({ table, dateColumn }));
  const pairs = Object.entries(guessed)
    .filter(([name]) => isImplied || !table.has(name as keyof BarColumns))
    .map(([name, column]): [string, string] => [name, headings[column]]);
  const flag = columnsFlag(
    ...pairs,
    ...(pairs.some(([name]) => name === "close") ? [] : [["close", "<heading>"] as const]),
  );
  const cause = isImplied
    ? "has no header, and its columns are not open, high, low, close and volume in that order. Name them by number"
    : `has no column for the close that is known: its header is ${JSON.stringify(cells.join(", ").slice(0, 120))}. Name its columns`;
  const changes =
    [...sample.values()].filter(isChange).length > sample.size / 2
      ? " Returns are not prices, and belong in series/."
      : "";
  const wide = isImplied ? "" : ' If each column is one symbol\'s close, give --columns "close=*".';
  return new InputError(`${table.file} ${cause}, as in ${flag}.${wide}${changes}`);
}

function guessColumns(sample: Sample, isNewestFirst: boolean): BarColumns {
  const volume = [...sample].find(([, values]) => isVolume(values))?.[0];
  const prices = new Map(
    [...sample].filter(([, values]) => !isVolume(values) && !isChange(values) && new Set(values).size > 1),
  );
  const [close] = prices.keys();
  const bars =
    findBars(prices, true, isNewestFirst) ??
    findOpenAndClose(prices, isNewestFirst) ??
    (close === undefined ? {} : { close });
  return volume === undefined ? bars : { ...bars, volume };
}
