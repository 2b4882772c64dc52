import { InputError } from "../../core/errors.js";
import type { Posts } from "../market.js";
import type { ExchangeClock } from "./conventions.js";
import { timeAgainstClose } from "./exchange-time.js";
import { SYMBOL_HEADINGS } from "./header.js";
import { type ReadOptions, readTable } from "./read-table.js";
import { symbolFinder } from "./symbols.js";
import type { Table } from "./table.js";

export const TEXT_HEADINGS: readonly string[] = [
  ...["text", "full text", "tweet", "tweet text", "body", "headline", "title", "content", "message"],
  ...["sentence", "post", "headlines"],
];

const COLUMNS = {
  timestamp: [
    ...["timestamp", "datetime", "created at", "published at", "published", "posted at", "created utc"],
    ...["date", "post date", "created", /^(timestamp|datetime|date|time|published)utc$/, "time"],
  ],
  time: ["time"],
  symbol: [...SYMBOL_HEADINGS, "cashtag"],
  text: TEXT_HEADINGS,
  score: ["score", "sentiment score", "polarity", "compound"],
};

const CASHTAG = /(?<![\w$])\$([A-Za-z][A-Za-z0-9]{0,11})([.\-_][A-Za-z]{1,2}\b)?/g;

/** A posts file's rows, in file order. */
export interface PostRows extends Required<Omit<Posts, "symbol">> {
  /** Left out where the file has no symbol column. See `symbolsOfPost`. */
  readonly symbols?: readonly string[];
  /** For the other columns, and for errors that name a row's line. */
  readonly table: Table<keyof typeof COLUMNS>;
}

/**
 * A time without a zone is the exchange's, unless its heading says UTC. A post with only a date is placed
 * at that day's close, and so counts from the next day.
 */
export async function readPosts(file: string, options: ReadOptions & ExchangeClock = {}): Promise<PostRows> {
  const table = await readTable(file, { ...options, columns: COLUMNS, required: ["timestamp"] });
  if (!table.has("text") && !table.has("score")) {
    throw new InputError(`${file} has neither a "text" nor a "score" column. Posts need one of them.`);
  }
  return {
    ...timePosts(table, options),
    symbols: table.has("symbol") ? table.texts("symbol") : undefined,
    texts: table.has("text") ? table.texts("text") : new Array(table.rowCount).fill(""),
    scores: readScores(table),
    table,
  };
}

/** NaN where a post has none. */
export function readScores<Name extends string>(table: Table<Name | "score">): Float64Array {
  const scores = table.has("score") ? table.numbers("score") : new Float64Array(table.rowCount).fill(NaN);
  const wild = scores.findIndex((score) => Math.abs(score) > 1);
  if (wild >= 0) {
    throw table.cellError(
      wild,
      "score",
      "is not from −1 to 1. Rescale the column, or rename it if it is no sentiment.",
    );
  }
  return scores;
}

function timePosts(table: PostRows["table"], clock: ExchangeClock): Pick<Posts, "times" | "knownOn"> {
  const stamps = table.stamps("timestamp", table.has("time") ? "time" : undefined);
  const undated = stamps.days.findIndex(Number.isNaN);
  if (undated >= 0) throw table.error(undated, "the post has no timestamp. Give one, or remove the row.");
  const { times, knownOn } = timeAgainstClose(stamps, table.header.cells[table.indexOf("timestamp")], clock);
  return { times, knownOn: new Int32Array(knownOn) };
}

/** The symbols that a row is about: those in its symbol cell, or else its cashtags in capitals. */
export function symbolsOfPost({ symbols, texts }: PostRows, row: number): string[] {
  const cell = symbols?.[row];
  if (cell)
    return /[$,;|]/.test(cell) ? cell.split(/[,;|]/).map((name) => name.trim().replace(/^\$/, "")) : [cell];
  const tags = texts[row].match(CASHTAG)?.map((tag) => tag.slice(1).toUpperCase()) ?? [];
  return tags.length > 1 ? [...new Set(tags)] : tags;
}

/** The posts about each of `symbols`, oldest first. */
export function groupPosts(rows: PostRows, symbols: readonly string[]): Posts[] {
  const find = symbolFinder(symbols);
  const groups = new Map<string, number[]>();
  for (let row = 0; row < rows.times.length; row++) {
    if (rows.texts[row] === "" && Number.isNaN(rows.scores[row])) continue;
    for (const name of symbolsOfPost(rows, row)) {
      const symbol = find(name);
      if (symbol === undefined) continue;
      const group = groups.get(symbol);
      if (group === undefined) groups.set(symbol, [row]);
      else if (group.at(-1) !== row) group.push(row);
    }
  }
  return Array.from(groups, ([symbol, group]) => {
    group.sort((a, b) => rows.times[a] - rows.times[b]);
    return {
      symbol,
      times: new Float64Array(group.map((row) => rows.times[row])),
      knownOn: new Int32Array(group.map((row) => rows.knownOn[row])),
      texts: group.some((row) => rows.texts[row]) ? group.map((row) => rows.texts[row]) : undefined,
      scores: new Float64Array(group.map((row) => rows.scores[row])),
    };
  });
}
