import { InputError } from "../core/errors.js";
import type { ExchangeClock } from "./files/conventions.js";
import type { Contents } from "./files/folder.js";
import { readManifest } from "./files/manifest.js";
import { groupPosts, readPosts } from "./files/posts.js";
import { readMembership, readSnapshots } from "./files/securities.js";
import { symbolFinder, unknownSymbol } from "./files/symbols.js";
import { TimeZone } from "./files/time-zone.js";
import type { Finding } from "./findings.js";
import { readLean } from "./lean/lean-folder.js";
import type { MarketParts, Series } from "./market.js";
import { inspectCalendar } from "./prices/inspect.js";
import type { PriceOptions } from "./prices/price-file.js";
import { readPriceFiles } from "./prices/price-files.js";
import { readSeries } from "./prices/series.js";

export interface Reading extends MarketParts {
  readonly findings: readonly Finding[];
}

/** Parses every file of a source. A file that cannot be read is an error; a wrong value in one is a finding. */
export async function readSource(
  source: string,
  contents: Contents,
  given: PriceOptions & ExchangeClock,
): Promise<Reading> {
  const stated = readManifest(contents.manifest);
  const options = {
    ...given,
    timeZone: given.timeZone ?? stated.timeZone,
    closeTime: given.closeTime ?? stated.closeTime,
  };
  if (options.timeZone !== undefined) TimeZone.named(options.timeZone);
  const prices = contents.lean
    ? await readLean(contents.prices, contents.lean, options.symbols)
    : await readPriceFiles(contents.prices, options);
  const symbols = prices.bars.map(({ symbol }) => symbol);
  const loaded = new Set(symbols);
  const absent = options.symbols?.find((symbol) => !loaded.has(symbol));
  if (absent !== undefined && !prices.symbols.includes(absent))
    throw unknownSymbol("The symbols include", absent, prices.symbols, source);
  if (absent !== undefined || loaded.size === 0)
    throw new InputError(`${source} has no prices${absent ? ` for ${absent}` : ""}.`);

  const findings = [...prices.findings, ...inspectCalendar(source, prices.bars)];
  const find = symbolFinder(symbols);
  const respell = <Row extends { symbol: string }>(rows: readonly Row[]): Row[] =>
    rows.map((row) => ({ ...row, symbol: find(row.symbol) ?? row.symbol }));
  const series: Series[] = [];
  for (const file of contents.series) {
    for (const entry of await readSeries(file, options, findings)) {
      if (series.some(({ name }) => name === entry.name)) {
        throw new InputError(`${file} is a second series named ${entry.name}. Keep one.`);
      }
      series.push(entry);
    }
  }
  const snapshots = contents.securities
    ? respell(await readSnapshots(contents.securities, options))
    : undefined;
  const membership = contents.membership
    ? respell(await readMembership(contents.membership, options))
    : undefined;
  const posts = contents.posts ? groupPosts(await readPosts(contents.posts, options), symbols) : undefined;
  for (const [file, rows] of [
    [contents.securities, snapshots],
    [contents.membership, membership],
    [contents.posts, posts],
  ] as const) {
    if (rows === undefined || rows.some(({ symbol }) => loaded.has(symbol))) continue;
    findings.push({
      level: "warning",
      kind: `${file}`,
      message: `${file} names none of the symbols that have prices.`,
    });
  }
  return { bars: prices.bars, snapshots, membership, posts, series, findings };
}
