import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError } from "../../core/errors.js";
import { intendedName } from "../../core/misspelling.js";
import {
  fileStem,
  nameOfFile,
  PROSE_NAME,
  TABLE_EXTENSION,
  UNREADABLE_TABLE,
  unreadableTable,
} from "./file-names.js";
import { findEntry, HIDDEN, namesIn, statIfPresent, tablesIn } from "./folder-entries.js";

/** The files that a source of data is made of. */
export interface Contents {
  readonly prices: readonly string[];
  readonly series: readonly string[];
  readonly fields: readonly string[];
  readonly actions: readonly ActionFile[];
  readonly securities?: string;
  readonly membership?: string;
  readonly posts?: string;
  readonly manifest?: string;
  /** For Lean's folder, where `prices` are its daily zips. */
  readonly lean?: { readonly maps: readonly string[]; readonly factors: readonly string[] };
  /** The other files and folders that it holds. */
  readonly unused: readonly string[];
}

/** `actions.csv`, or a list of dividends or splits. */
export interface ActionFile {
  readonly path: string;
  readonly kind: "actions" | "dividends" | "splits";
  /** The symbol in the file's name, if it has one. */
  readonly symbol?: string;
}

const SIDE_TABLES = ["securities", "membership", "posts"];
const ACTION_KINDS = ["actions", "dividends", "splits"] as const;
const KNOWN_NAMES = [...SIDE_TABLES, ...ACTION_KINDS, "prices", "series"];
const ACTION_NAME = /^(?:(.+?)[-_ .])?(?:corporate[-_ ])?(action|dividend|split)s?$/i;

export function listContents(source: string): Contents {
  const stats = statIfPresent(source);
  if (stats === undefined) throw new InputError(`There is no file or folder ${source}.`);
  const folder = resolve(source, stats.isDirectory() ? "." : "..");
  if (basename(folder) === "daily" && findEntry(dirname(folder), "factor_files")) {
    throw new InputError(
      `${source} is part of Lean's folder, and lacks its splits and dividends. Give ${dirname(folder)}, and choose with --symbols.`,
    );
  }
  if (!stats.isDirectory()) {
    const beside = tablesIn(dirname(source)).filter(
      (path) => fileStem(path) === "actions" && resolve(path) !== resolve(source),
    );
    return {
      prices: [source],
      series: [],
      fields: [],
      actions: beside.map((path) => ({ path, kind: "actions" })),
      unused: [],
    };
  }
  const contents = { ...listSideFiles(source), ...listPrices(source), unused: [] };
  const unused = listUnused(source, new Set(allFiles(contents)));
  for (const path of unused) checkUnused(source, path, contents.prices);
  if (contents.prices.length === 0) {
    throw new InputError(
      `${source} has no prices. Put CSV, Parquet or .xlsx files in it, or in a folder "prices" inside it.`,
    );
  }
  return { ...contents, unused };
}

function listSideFiles(source: string): Omit<Contents, "prices" | "unused"> {
  const tables = tablesIn(source);
  const table = (name: string): string | undefined => {
    const [file, another] = tables.filter((path) => fileStem(path) === name);
    if (another)
      throw new InputError(`${source} has both ${basename(file)} and ${basename(another)}. Keep one.`);
    return file;
  };
  return {
    series: tablesIn(findEntry(source, "series")),
    fields: tablesIn(findEntry(source, "fields")),
    actions: listActionFiles(source),
    securities: table("securities"),
    membership: table("membership"),
    posts: table("posts"),
    manifest: findEntry(source, "credence.json"),
  };
}

export function listActionFiles(source: string): ActionFile[] {
  const named = [...tablesIn(source), ...tablesIn(findEntry(source, "prices"))].flatMap(
    (path) => asActionFile(path) ?? [],
  );
  const inFolders = ACTION_KINDS.flatMap((kind) =>
    tablesIn(findEntry(source, kind)).map((path) => ({
      path,
      kind,
      symbol: asActionFile(path)?.symbol ?? nameOfFile(path),
    })),
  );
  return [...named, ...inFolders];
}

/** `dividends.csv`, `AAPL_splits.csv` and the like. */
function asActionFile(path: string): ActionFile | undefined {
  const [, symbol, kind] = ACTION_NAME.exec(nameOfFile(path)) ?? [];
  if (kind === undefined) return undefined;
  return {
    path,
    kind: `${kind.toLowerCase()}s` as ActionFile["kind"],
    symbol: /^(corporate|stock)$/i.test(symbol) ? undefined : symbol,
  };
}

function listPrices(source: string): Pick<Contents, "prices" | "lean"> {
  const leanRoot = findLeanMarket(source);
  if (leanRoot !== undefined) {
    const [prices, maps, factors] = ["daily", "map_files", "factor_files"].map((name) =>
      tablesIn(findEntry(leanRoot, name)),
    );
    return { prices, lean: { maps, factors } };
  }
  const tables = tablesIn(source);
  const stated = [
    ...tablesIn(findEntry(source, "prices")),
    ...tables.filter((file) => fileStem(file) === "prices"),
  ];
  const results = listResults(source);
  const loose = tables.filter(
    (file) => !SIDE_TABLES.includes(fileStem(file)) && !results.includes(basename(file)),
  );
  return { prices: (stated.length > 0 ? stated : loose).filter((file) => !asActionFile(file)) };
}

/** The folder of one of Lean's markets of shares: the only one, or else `usa`. */
function findLeanMarket(source: string): string | undefined {
  const isEquity = basename(resolve(source)) === "equity";
  const parents = [...(isEquity ? [""] : []), "equity", "data/equity", "Data/equity"].map((path) =>
    join(source, path),
  );
  const markets = [
    source,
    join(source, "usa"),
    ...parents.flatMap((path) => namesIn(path).map((name) => join(path, name))),
  ].filter((path) => tablesIn(findEntry(path, "daily")).some((file) => file.endsWith(".zip")));
  const usual = markets.find((path) => path === source || basename(path) === "usa");
  if (usual !== undefined || new Set(markets.map((path) => basename(path))).size <= 1)
    return usual ?? markets[0];
  throw new InputError(`${source} has several of Lean's markets. Give one of them: ${markets.join(", ")}.`);
}

/** The files that a run wrote into the folder, as its summary lists them. */
function listResults(folder: string): readonly string[] {
  try {
    return [...JSON.parse(readFileSync(join(folder, "summary.json"), "utf8")).credence.files];
  } catch {
    return [];
  }
}

/** A folder of which nothing is used stands for all that it holds. */
function listUnused(folder: string, used: ReadonlySet<string>): string[] {
  return namesIn(folder)
    .filter((name) => !HIDDEN.test(name))
    .map((name) => join(folder, name))
    .filter((path) => !used.has(path))
    .flatMap((path) =>
      [...used].some((file) => file.startsWith(`${path}${sep}`)) ? listUnused(path, used) : path,
    );
}

/** Refuses what was plainly meant as data, and would leave a result wrong by its absence. */
function checkUnused(source: string, path: string, prices: readonly string[]): void {
  const name = basename(path);
  const stem = name.replace(/\..*/, "").toLowerCase();
  const isAtTop = resolve(dirname(path)) === resolve(source);
  const isAmongData =
    /^(prices|series|fields)$/i.test(isAtTop ? "" : basename(dirname(path))) ||
    prices.some((file) => dirname(file) === dirname(path) && fileStem(file) !== "prices");
  if (PROSE_NAME.test(name)) return;
  if (UNREADABLE_TABLE.test(name) && isAmongData) throw unreadableTable(path);
  if (
    (UNREADABLE_TABLE.test(name) || /\.jsonl?$/i.test(name)) &&
    (isAtTop ? KNOWN_NAMES.includes(stem) : isAmongData)
  )
    throw unreadableTable(path);
  if (!isAtTop && isAmongData && tablesIn(path).length > 0) {
    throw new InputError(
      `${path} is a folder, and its tables would not be read. Move them up into ${dirname(path)}, or move it away.`,
    );
  }
  if (isAtTop && isAmongData && statIfPresent(path)?.isDirectory() && isDataFolder(path)) {
    throw new InputError(
      `${path} is a data folder of its own, and its prices would not be read. Give it as the data, or move it away.`,
    );
  }
  const meant =
    isAtTop && TABLE_EXTENSION.test(name) ? intendedName(stem, [...SIDE_TABLES, "dividends"]) : undefined;
  if (meant)
    throw new InputError(
      `${path} would not be read. Name it ${meant}${name.slice(stem.length)}, or move it away.`,
    );
}

export function allFiles({
  prices,
  series,
  fields,
  actions,
  securities,
  membership,
  posts,
  manifest,
  lean,
}: Contents): string[] {
  const files = [
    prices,
    series,
    fields,
    actions.map(({ path }) => path),
    securities,
    membership,
    posts,
    manifest,
    lean?.maps,
    lean?.factors,
  ];
  return files.flat().filter((file) => file !== undefined);
}

/** Whether a folder is laid out as a data folder, or is the part of one whose every table is read. */
export function isDataFolder(folder: string): boolean {
  const hasLayout = (path: string): boolean =>
    findEntry(path, "credence.json") !== undefined ||
    tablesIn(findEntry(path, "prices")).length > 0 ||
    tablesIn(path).some((file) => fileStem(file) === "prices");
  const path = resolve(folder);
  return hasLayout(path) || (/^(prices|series|fields)$/i.test(basename(path)) && hasLayout(dirname(path)));
}
