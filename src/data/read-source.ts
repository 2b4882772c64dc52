import { basename, dirname, resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { listNames } from "../core/lists.js";
import { convertCurrencies } from "./currency/convert.js";
import { asPair, type Pair } from "./currency/rates.js";
import { currenciesBySymbol } from "./currency/stated.js";
import type { Field } from "./fields/field.js";
import { readFields } from "./fields/field-file.js";
import { ONLY_SYMBOL, readActionFiles, type StatedActions } from "./files/action-files.js";
import { TABLE_EXTENSION } from "./files/file-names.js";
import type { Contents } from "./files/folder.js";
import { columnsFlag, findNamed, type NamedColumns } from "./files/header.js";
import { type Manifest, readManifest } from "./files/manifest.js";
import { groupPosts, readPosts } from "./files/posts.js";
import type { ReadOptions } from "./files/read-table.js";
import { readMembership, readSnapshots } from "./files/securities.js";
import { loosely, symbolFinder, unknownSymbol } from "./files/symbols.js";
import { TimeZone } from "./files/time-zone.js";
import { describeUse, type TableUse } from "./files/usage.js";
import type { Finding } from "./findings.js";
import { readLean } from "./lean/lean-folder.js";
import type { LoadOptions } from "./load-options.js";
import type { MarketParts, Series } from "./market.js";
import { excuseSharedMoves } from "./prices/jumps.js";
import { EVERY_COLUMN } from "./prices/layout.js";
import type { PriceOptions, Prices } from "./prices/price-file.js";
import { readPriceFiles } from "./prices/price-files.js";
import { readSeries } from "./series/series.js";
import { inspectUnmatched } from "./unmatched.js";

export interface Reading extends MarketParts {
  readonly findings: readonly Finding[];
  /** Left out where the data is not from files. */
  readonly unused?: readonly Unused[];
}

/** A file or folder that was not read, or some of a file's columns. */
export interface Unused {
  readonly file: string;
  readonly columns?: readonly string[];
}

/** The options that were given, and for the rest those of the folder's `credence.json`. */
export function withManifest(
  { columns, currency: _wanted, ...given }: Omit<LoadOptions, "cache">,
  manifest: Manifest,
): PriceOptions {
  const options = {
    ...given,
    timeZone: given.timeZone ?? manifest.timeZone,
    closeTime: given.closeTime ?? manifest.closeTime,
    encoding: given.encoding ?? manifest.encoding,
    usualCurrency: manifest.currency,
    named: [...listNamed(manifest.columns), ...listNamed(columns)],
  };
  if (options.timeZone !== undefined) TimeZone.named(options.timeZone);
  return options;
}

function listNamed(columns: LoadOptions["columns"] = {}): NamedColumns {
  return Object.entries(columns).flatMap(([name, headings]) =>
    [headings].flat().map((heading) => [name, heading] as const),
  );
}

/** Parses every file of a source. A file that cannot be read is an error; a wrong value in one is a finding. */
export async function readSource(
  source: string,
  contents: Contents,
  given: Omit<LoadOptions, "cache">,
): Promise<Reading> {
  const uses: TableUse[] = [];
  const onTable: ReadOptions["onTable"] = (table, alsoUsed = []) =>
    void uses.push(describeUse(table, [...table.header.matches.values(), alsoUsed].flat()));
  const conventions = withManifest(given, readManifest(contents.manifest));
  const sideOptions = { ...conventions, onTable };
  const securities = contents.securities ? await readSnapshots(contents.securities, sideOptions) : [];
  const currencies = currenciesBySymbol(
    securities.map(({ symbol, currency }) => ({ symbol: loosely(symbol), currency })),
  );
  const stated = await readActionFiles(contents.actions, { ...sideOptions, currencies });
  const options = { ...conventions, currencies, stated };
  const prices = contents.lean
    ? await readLean(contents.prices, contents.lean, options)
    : await readPriceFiles(contents.prices, options);
  checkSymbols(source, prices, options.symbols);
  const findings = excuseSharedMoves(prices.findings, prices.bars);

  const series: Series[] = [];
  const pairs: Pair[] = [];
  for (const file of contents.series) {
    const read = await readSeries(file, options);
    const repeated = read.series.find((entry) => series.some(({ name }) => name === entry.name));
    if (repeated) throw new InputError(`${file} is a second series named ${repeated.name}. Keep one.`);
    series.push(...read.series);
    pairs.push(...read.series.flatMap((entry) => asPair(entry, basename(file)) ?? []));
    findings.push(...excuseSharedMoves(read.findings, prices.bars));
    uses.push(read.use);
  }

  const priced = new Set(prices.symbols);
  const find = symbolFinder([...priced]);
  const readRows = async <Row extends { symbol: string }>(
    file: string | undefined,
    read: (file: string, options: typeof sideOptions) => Promise<Row[]>,
  ): Promise<Row[] | undefined> => {
    if (file === undefined) return undefined;
    const rows = (await read(file, sideOptions)).map((row) => ({
      ...row,
      symbol: find(row.symbol) ?? row.symbol,
    }));
    findings.push(
      ...inspectUnmatched(
        file,
        rows.map(({ symbol }) => symbol),
        priced,
      ),
    );
    return rows;
  };
  const findSeries = symbolFinder(series.map(({ name }) => name));
  const snapshots = await readRows(contents.securities, async () =>
    securities.filter(({ symbol }) => find(symbol) ?? !findSeries(symbol)),
  );
  const ofSeries = securities.map(({ symbol, currency }) => ({ symbol: findSeries(symbol) ?? "", currency }));
  const { findings: conversions, ...amounts } = convertCurrencies(
    { bars: prices.bars, snapshots, series },
    {
      stated: currenciesBySymbol([
        ...prices.bars,
        ...(snapshots ?? []),
        ...ofSeries.filter(({ symbol }) => symbol),
      ]),
      usual: conventions.usualCurrency,
      wanted: given.currency,
      hasFields: contents.fields.length > 0,
      pairs,
    },
  );
  findings.push(...conversions);
  const membership = await readRows(contents.membership, readMembership);
  const fields: Field[] = [];
  for (const file of contents.fields) {
    const read = await readFields(file, priced, sideOptions);
    fields.push(...read.fields);
    findings.push(...read.findings);
  }
  const posts = contents.posts
    ? groupPosts(
        await readPosts(contents.posts, sideOptions),
        prices.bars.map(({ symbol }) => symbol),
      )
    : undefined;
  if (posts?.length === 0) {
    findings.push({
      level: "warning",
      kind: "posts",
      message: `${contents.posts} names none of the symbols that have prices.`,
    });
  }
  // The rows beside a lone price file may be meant for its neighbours.
  const isLoneFile = contents.prices[0] === source;
  findings.push(
    ...inspectStated(options.stated, [...priced], series).filter(
      ({ level }) => !isLoneFile || level === "fault",
    ),
  );
  findings.push(...inspectStrayTables(source, contents.unused));

  const allUses = [...prices.uses, ...uses];
  if (options.symbols === undefined) checkNamedColumns(source, options.named ?? [], allUses);
  const unused = [
    ...contents.unused.map((file) => ({ file })),
    ...allUses.flatMap(({ file, unused: columns }) => (columns.length > 0 ? { file, columns } : [])),
  ];
  return { ...amounts, membership, posts, fields, findings, unused };
}

function checkSymbols(source: string, prices: Prices, wanted: readonly string[] | undefined): void {
  const loaded = new Set(prices.bars.map(({ symbol }) => symbol));
  const absent = wanted?.find((symbol) => !loaded.has(symbol));
  if (absent !== undefined && !prices.symbols.includes(absent))
    throw unknownSymbol("The symbols include", absent, prices.symbols, source);
  if (absent !== undefined || loaded.size === 0)
    throw new InputError(`${source} has no prices${absent ? ` for ${absent}` : ""}.`);
}

function inspectStated(
  stated: StatedActions,
  symbols: readonly string[],
  series: readonly Series[],
): Finding[] {
  const [anonymous] = stated.get(ONLY_SYMBOL) ?? [];
  if (anonymous && symbols.length > 1) {
    throw new InputError(
      `${anonymous.place}: the row does not say which symbol it is for. Add a column "symbol".`,
    );
  }
  const known = [...symbols, ...series.map(({ name }) => name)];
  const find = symbolFinder(known);
  const named = [...stated.values()]
    .map(([{ symbol }]) => find(symbol) ?? symbol)
    .filter((symbol) => symbol !== ONLY_SYMBOL);
  return inspectUnmatched("The list of actions", named, new Set(known));
}

/** A table beside the prices may be a strategy's own, or prices that the user expects to be traded. */
function inspectStrayTables(source: string, unused: readonly string[]): Finding[] {
  const tables = unused.filter(
    (path) =>
      !/\.txt$/i.test(path) && TABLE_EXTENSION.test(path) && resolve(dirname(path)) === resolve(source),
  );
  if (tables.length === 0) return [];
  return [
    {
      level: "warning",
      kind: "stray tables",
      message: `These tables are not loaded as market data: ${listNames(tables)}.`,
    },
  ];
}

function checkNamedColumns(source: string, named: NamedColumns, uses: readonly TableUse[]): void {
  const found = [...new Set(uses.flatMap((use) => use.named))];
  const idle = named.find(
    ([, heading]) => heading !== EVERY_COLUMN && findNamed(found, heading).length === 0,
  );
  if (idle === undefined) return;
  throw new InputError(
    `${columnsFlag(idle)} fits no table in ${source}. Give a column's name, such as date, symbol, open, high, low, close, ` +
      "volume, adj_close, dividend, split, available or ignore, and then a heading as the file has it.",
  );
}
