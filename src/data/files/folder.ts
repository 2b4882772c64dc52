import { readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import { TABLE_EXTENSION } from "./symbols.js";

/** The files that a source of data is made of. */
export interface Contents {
  readonly prices: readonly string[];
  readonly series: readonly string[];
  readonly securities?: string;
  readonly membership?: string;
  readonly posts?: string;
  readonly manifest?: string;
  /** For Lean's folder, where `prices` are its daily zips. */
  readonly lean?: { readonly maps: readonly string[]; readonly factors: readonly string[] };
}

const PROSE = /^(readme|licen[cs]e|sources?|notes?|notice|requirements|changelog)\b.*\.txt$/i;
const SIDE_TABLES = ["securities", "membership", "posts"];

export function listContents(source: string): Contents {
  const stats = statIfPresent(source);
  if (stats === undefined) throw new InputError(`There is no file or folder ${source}.`);
  const folder = resolve(source, stats.isDirectory() ? "." : "..");
  if (basename(folder) === "daily" && findEntry(dirname(folder), "factor_files")) {
    throw new InputError(
      `${source} is part of Lean's folder, and lacks its splits and dividends. Give ${dirname(folder)}, and choose with --symbols.`,
    );
  }
  if (!stats.isDirectory()) return { prices: [source], series: [] };
  const tables = tablesIn(source);
  const table = (name: string): string | undefined => {
    const [file, another] = tables.filter((path) => fileStem(path) === name);
    if (another)
      throw new InputError(`${source} has both ${basename(file)} and ${basename(another)}. Keep one.`);
    return file;
  };
  const sides = {
    series: tablesIn(findEntry(source, "series")),
    securities: table("securities"),
    membership: table("membership"),
    posts: table("posts"),
    manifest: findEntry(source, "credence.json"),
  };
  const leanRoot = ["", "usa", "equity/usa", "data/equity/usa", "Data/equity/usa"]
    .map((path) => join(source, path))
    .find((path) => tablesIn(findEntry(path, "daily")).some((file) => file.endsWith(".zip")));
  if (leanRoot !== undefined) {
    const [prices, maps, factors] = ["daily", "map_files", "factor_files"].map((name) =>
      tablesIn(findEntry(leanRoot, name)),
    );
    return { ...sides, prices, lean: { maps, factors } };
  }
  const stated = [
    ...tablesIn(findEntry(source, "prices")),
    ...tables.filter((file) => fileStem(file) === "prices"),
  ];
  const prices = stated.length > 0 ? stated : tables.filter((file) => !SIDE_TABLES.includes(fileStem(file)));
  if (prices.length === 0) {
    throw new InputError(
      `${source} has no prices. Put CSV or Parquet files in it, or in a folder "prices" inside it.`,
    );
  }
  return { ...sides, prices };
}

export function allFiles({
  prices,
  series,
  securities,
  membership,
  posts,
  manifest,
  lean,
}: Contents): string[] {
  const files = [prices, series, securities, membership, posts, manifest, lean?.maps, lean?.factors];
  return files.flat().filter((file) => file !== undefined);
}

function statIfPresent(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

export function fileStem(file: string): string {
  return basename(file).replace(TABLE_EXTENSION, "").toLowerCase();
}

function namesIn(folder: string | undefined): string[] {
  return folder !== undefined && statIfPresent(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
}

/** A folder's entry, in whatever letter case it was written. */
export function findEntry(folder: string, name: string): string | undefined {
  const entry = namesIn(folder).find((candidate) => candidate.toLowerCase() === name);
  return entry && join(folder, entry);
}

/** The same, or where it would go. */
export function entryPath(folder: string, name: string): string {
  return findEntry(folder, name) ?? join(folder, name);
}

/** Less hidden files, Office's lock files and read-me texts. */
export function tablesIn(folder: string | undefined): string[] {
  return namesIn(folder)
    .filter((name) => TABLE_EXTENSION.test(name) && !/^(\.|~\$)/.test(name) && !PROSE.test(name))
    .map((name) => join(folder ?? "", name));
}
