import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { writeFileAtomically } from "../../core/write-file.js";
import { formatCsv } from "../csv.js";
import { currenciesBySymbol } from "../currency/stated.js";
import { formatDay } from "../day.js";
import { fileStem } from "../files/file-names.js";
import { tablesIn } from "../files/folder-entries.js";
import type { ReadOptions } from "../files/read-table.js";
import { readSnapshots } from "../files/securities.js";
import { loosely, symbolFinder } from "../files/symbols.js";
import type { Snapshot } from "../market.js";
import { EARLIEST_DAY } from "./request.js";
import { byDay } from "./traded-history.js";

const HEADER = ["date", "symbol", "sector", "market_cap", "estimated", "currency"];

/** A folder's `securities.csv`. Rows are only ever added: each stored one is what was known on its day. */
export class SecuritiesFile {
  private readonly bySymbol = new Map<string, Snapshot[]>();
  private readonly find: (symbol: string) => string | undefined;
  private hasGrown = false;
  private keptAs: string | undefined;

  private constructor(
    private readonly folder: string,
    private original: string | undefined,
    private readonly stored: readonly Snapshot[],
  ) {
    for (const row of stored) this.rowsOf(row.symbol).push(row);
    this.find = symbolFinder([...this.bySymbol.keys()]);
  }

  static async open(folder: string, options: ReadOptions): Promise<SecuritiesFile> {
    const file = tablesIn(folder).find((path) => fileStem(path) === "securities");
    const rows = file ? await readSnapshots(file, options) : [];
    return new SecuritiesFile(
      folder,
      file,
      rows.map((row) => ({ ...row, day: row.knownOn ?? row.day })),
    );
  }

  add(symbol: string, fresh: readonly Snapshot[]): void {
    const spelling = this.find(symbol) ?? symbol;
    const rows = this.rowsOf(spelling);
    const added = rowsToAdd(rows.toSorted(byDay), fresh).map((row) => ({ ...row, symbol: spelling }));
    // A row that holds only the currency is needed only while there is no other.
    const kept = added.length > 0 ? rows.filter(({ sector, marketCap }) => sector ?? marketCap) : rows;
    this.bySymbol.set(spelling, [...kept, ...added]);
    this.hasGrown ||= added.length > 0;
  }

  /** By `loosely(symbol)`. */
  get currencies(): Map<string, string> {
    return currenciesBySymbol(
      this.stored.map(({ symbol, currency }) => ({ symbol: loosely(symbol), currency })),
    );
  }

  /** States a currency on each of a symbol's rows, or on one of its own. */
  setCurrency(symbol: string, currency: string): void {
    const spelling = this.find(symbol) ?? symbol;
    const rows = this.rowsOf(spelling);
    if (rows.length > 0 && rows.every((row) => row.currency === currency)) return;
    const stated = rows.length > 0 ? rows : [{ symbol: spelling, day: EARLIEST_DAY - 1 }];
    this.bySymbol.set(
      spelling,
      stated.map((row) => ({ ...row, currency })),
    );
    this.hasGrown = true;
  }

  /** Returns where the earlier file was kept, if writing its rows again would not have given the same file. */
  save(): string | undefined {
    if (!this.hasGrown) return this.keptAs;
    const path = join(this.folder, "securities.csv");
    this.keptAs ??= this.original && this.keepUnlessOurs(this.original);
    if (this.original && this.original !== path) rmSync(this.original);
    writeFileAtomically(path, formatRows([...this.bySymbol.values()].flat()));
    this.original = undefined;
    this.hasGrown = false;
    return this.keptAs;
  }

  private keepUnlessOurs(file: string): string | undefined {
    const bytes = readFileSync(file);
    const ours = formatRows(this.stored);
    const withoutCurrencies = ours.replace(/,(currency)?$/gm, "");
    if ([ours, withoutCurrencies].includes(bytes.toString())) return undefined;
    const digest = createHash("sha256").update(bytes).digest("hex").slice(0, 8);
    const copy = join(this.folder, "originals", `${digest}-${basename(file)}`);
    writeFileAtomically(copy, bytes);
    return copy;
  }

  private rowsOf(symbol: string): Snapshot[] {
    const rows = this.bySymbol.get(symbol) ?? [];
    this.bySymbol.set(symbol, rows);
    return rows;
  }
}

/** Caps go before the first stored one and after the last, but no estimate follows a known cap. */
function rowsToAdd(stored: readonly Snapshot[], fresh: readonly Snapshot[]): Snapshot[] {
  const caps = stored.filter(({ marketCap }) => marketCap !== undefined);
  const sectors = stored.filter(({ sector }) => sector !== undefined);
  const hasKnownCap = caps.some(({ estimated }) => !estimated);
  const isNew = ({ day, marketCap, estimated }: Snapshot): boolean => {
    if (marketCap === undefined) return sectors.length === 0 || day < sectors[0].day;
    if (caps.length === 0 || day < caps[0].day) return true;
    return day > caps[caps.length - 1].day && !(estimated && hasKnownCap);
  };
  return fresh.filter(isNew).map((row) => ({
    ...row,
    sector: (sectors.findLast(({ day }) => day <= row.day) ?? sectors[0] ?? row).sector,
  }));
}

function formatRows(snapshots: readonly Snapshot[]): string {
  const rows = snapshots
    .toSorted((a, b) => Number(a.symbol > b.symbol) - Number(a.symbol < b.symbol) || byDay(a, b))
    .map(({ day, symbol, sector, marketCap, estimated = false, currency }) => {
      const undated = day < EARLIEST_DAY;
      return [undated ? "" : formatDay(day), symbol, sector, marketCap, estimated, currency];
    });
  return formatCsv(HEADER, rows);
}
