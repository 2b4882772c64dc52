import { type Day, parseDay } from "../day.js";
import { type AuxiliaryFile, readAuxiliary } from "./auxiliary-files.js";

/** The days on which a company traded under one ticker, both ends included. */
export interface Spell {
  readonly ticker: string;
  readonly first: Day;
  readonly last: Day;
}

export interface Company {
  /** The name of its map file: its last ticker, with `.1` added where another company took that since. */
  readonly symbol: string;
  readonly spells: readonly Spell[];
}

const STILL_LISTED = parseDay("2049-01-01");

/** A company for each map file, and one for each ticker that no map file mentions. */
export function readCompanies(
  maps: ReadonlyMap<string, AuxiliaryFile>,
  tickers: readonly string[],
): Company[] {
  const companies: Company[] = Array.from(maps, ([symbol, file]) => ({
    symbol,
    spells: readSpells(file),
  })).filter(({ spells }) => spells.length > 0);
  const mapped = new Set(
    companies.flatMap(({ symbol, spells }) => [symbol, ...spells.map(({ ticker }) => ticker)]),
  );
  for (const ticker of tickers.filter((name) => !mapped.has(name))) {
    companies.push({ symbol: ticker, spells: [{ ticker, first: -Infinity, last: Infinity }] });
  }
  return companies;
}

/** A map file's first row is the listing, and each row names the ticker up to and including its date. */
function readSpells(file: AuxiliaryFile): Spell[] {
  const table = readAuxiliary(file, ["date", "ticker"]);
  if (table === undefined) return [];
  const days = table.days("date");
  const spells: Spell[] = [];
  table.texts("ticker").forEach((name, row) => {
    const ticker = name.toUpperCase();
    const earlier = spells.at(-1)?.ticker === ticker ? spells.pop() : undefined;
    const first = earlier?.first ?? (row === 0 ? days[0] : days[row - 1] + 1);
    spells.push({ ticker, first, last: days[row] >= STILL_LISTED ? Infinity : days[row] });
  });
  return spells;
}
