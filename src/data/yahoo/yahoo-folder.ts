import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import { listNames } from "../../core/lists.js";
import { writeFileAtomically } from "../../core/write-file.js";
import { type Day, formatDay } from "../day.js";
import { readActionFiles, type StatedActions } from "../files/action-files.js";
import { listActionFiles } from "../files/folder.js";
import { entryPath, findEntry } from "../files/folder-entries.js";
import { type Manifest, readManifest, saveManifest } from "../files/manifest.js";
import { withManifest } from "../read-source.js";
import { checkFetched } from "./check-fetched.js";
import type { Download } from "./download.js";
import { barsWithRates, priceCurrency, ratesFor } from "./exchange-rates.js";
import { toFileName } from "./file-name.js";
import { buildSnapshots } from "./market-caps.js";
import { measureGrowth, mergeHistory } from "./merge-history.js";
import { keepOriginalRows } from "./originals.js";
import { notesOn, type Saved, type SymbolOutcome } from "./outcome.js";
import { guardOwnFiles } from "./own-files.js";
import { formatFetchedFile, readFetchedFile } from "./price-file.js";
import type { DayRange, Item } from "./request.js";
import { SecuritiesFile } from "./securities-file.js";
import type { Bar, PriceHistory } from "./traded-history.js";

const NAMED_IN_A_NOTE = 20;

function itemPath(folder: string, { symbol, role }: Item): string {
  return join(entryPath(folder, role), `${toFileName(symbol)}.csv`);
}

/** A data folder that downloads are saved into. Call `close` after the last. */
export class YahooFolder {
  private hasSaved = false;
  /** The series that this fetch has saved, among which are the exchange rates. */
  private readonly series = new Map<string, readonly Bar[]>();

  private constructor(
    private readonly folder: string,
    private readonly manifest: Manifest,
    private readonly securities: SecuritiesFile,
    private readonly refuseOwn: (item: Item) => void,
    private readonly stated: StatedActions,
    private readonly wanted: string | undefined,
  ) {}

  /** `wanted` is the currency that runs will be in. It becomes a new folder's own. */
  static async open(folder: string, wanted?: string): Promise<YahooFolder> {
    const manifest = readManifest(findEntry(folder, "credence.json"));
    const options = withManifest({}, manifest);
    const guard = await guardOwnFiles(
      folder,
      options,
      new Set(manifest.yahoo.map((item) => itemPath(folder, item))),
    );
    const securities = await SecuritiesFile.open(folder, options);
    const stated = await readActionFiles(listActionFiles(folder), {
      ...options,
      currencies: securities.currencies,
    });
    manifest.currency ??= wanted;
    return new YahooFolder(folder, manifest, securities, guard, stated, wanted);
  }

  /** What earlier fetches wrote and is still there. */
  get fetched(): Manifest["yahoo"] {
    return this.manifest.yahoo.filter((item) => existsSync(itemPath(this.folder, item)));
  }

  /** What an earlier fetch stored of an item. Refuses one that the user's own files hold. */
  async read(item: Item): Promise<PriceHistory> {
    this.refuseOwn(item);
    const path = itemPath(this.folder, item);
    return existsSync(path) ? readFetchedFile(path, item.symbol) : { bars: [], actions: [] };
  }

  /** The exchange rates that must be saved before an item. */
  ratesFor(item: Item, download: Download): Item[] {
    return ratesFor(priceCurrency(item, download), [this.manifest.currency, this.wanted]);
  }

  /** Saves the download's bars over the range, the stored ones, and any gap between the two. */
  save(item: Item, stored: PriceHistory, download: Download, range: DayRange): SymbolOutcome {
    try {
      return this.write(item, stored, download, range);
    } catch (error) {
      if (error instanceof InputError) return { ...item, status: "failed", error: error.message };
      throw error;
    }
  }

  /** Returns notes on the folder as a whole. */
  close(): string[] {
    if (!this.hasSaved) return [];
    this.saveManifest();
    const copy = this.securities.save();
    const notes = copy
      ? [`securities.csv was written again with the new rows. Your original is ${copy}.`]
      : [];
    if (this.wanted && this.wanted !== this.manifest.currency)
      notes.push(
        `Runs are in the folder's ${this.manifest.currency} unless they are given --currency ${this.wanted}.`,
      );
    const stocks = this.fetched.filter(({ role }) => role === "prices");
    const last =
      stocks
        .map(({ to }) => to)
        .sort()
        .at(-1) ?? "";
    const behind = stocks.filter(({ to }) => to < last).map(({ symbol }) => symbol);
    if (behind.length > 0) {
      notes.push(
        `These end before ${last}, so a run takes them for late, or after a week for delisted, unless they are fetched again: ${listNames(behind, NAMED_IN_A_NOTE)}.`,
      );
    }
    return notes;
  }

  private write(item: Item, stored: PriceHistory, download: Download, range: DayRange): Saved {
    const from = Math.min(range.from, stored.bars[0]?.day ?? Infinity);
    const to = Math.max(range.to, stored.bars.at(-1)?.day ?? -Infinity);
    const isWanted = (day: Day): boolean => day >= from && day <= to;
    const inRange = download.bars.filter(({ day }) => isWanted(day));
    if (inRange.length === 0) throw new InputError("Yahoo has no prices for these dates.");
    const bars = this.ratesFor(item, download).reduce(
      (kept, { symbol }) => barsWithRates(kept, symbol, this.series.get(symbol)),
      inRange,
    );
    const path = itemPath(this.folder, item);
    const { revisedBars, ...history } = mergeHistory(stored, { ...download, bars }, path);
    const growth = measureGrowth(stored, history);
    const text = formatFetchedFile(item.symbol, history);
    checkFetched(path, text, item.role, { stated: this.stated });
    this.admit(item, download, growth.to);

    const notes = [...notesOn(download), ...this.keepOriginal(item, download)];
    if (bars[0] !== inRange[0])
      notes.push(
        `Yahoo's exchange rates start on ${formatDay(bars[0].day)}, so earlier prices are left out.`,
      );
    if (download.company) {
      const lastDay = history.bars[history.bars.length - 1].day;
      const actions = [...history.actions, ...download.actions.filter(({ day }) => day > lastDay)];
      this.securities.add(item.symbol, buildSnapshots(item.symbol, download.company, history.bars, actions));
    }
    const currency = priceCurrency(item, download);
    if (currency) this.securities.setCurrency(item.symbol, currency);
    // Were the fetch cut short, a file without its row would be read in the folder's currency.
    if (currency && currency !== this.manifest.currency) this.securities.save();
    const isSame = stored.bars.length > 0 && readFileSync(path, "utf8") === text;
    if (!isSame) writeFileAtomically(path, text);
    if (item.role === "series") this.series.set(item.symbol, history.bars);
    if (revisedBars > 0) notes.push(`Yahoo has revised ${revisedBars} of the stored closes.`);
    const status = stored.bars.length === 0 ? "added" : isSame ? "unchanged" : "updated";
    return { ...item, status, ...growth, emptyRows: download.emptyDays.filter(isWanted).length, notes };
  }

  /** Returns a note on where Yahoo's own figures are, if any were repaired. */
  private keepOriginal(item: Item, { original, ...repaired }: Download): string[] {
    if (original === undefined) return [];
    const path = itemPath(join(this.folder, "originals"), item);
    const [before, after] = [original, repaired].map((history) => formatFetchedFile(item.symbol, history));
    return keepOriginalRows(path, before, after) ? [`Yahoo's own rows are kept in ${path}.`] : [];
  }

  /** Lists an item before its file is written, so that an interruption cannot make that file seem the user's. */
  private admit({ symbol, role }: Item, { currency, timeZone }: Download, to: string): void {
    const { manifest } = this;
    const listed = manifest.yahoo.find(
      (entry) => entry.role === role && entry.symbol.toUpperCase() === symbol.toUpperCase(),
    );
    if (listed && listed.symbol !== symbol && existsSync(itemPath(this.folder, listed))) {
      throw new InputError(`Yahoo ignores letter case, and the data already has it as ${listed.symbol}.`);
    }
    if (role === "prices") {
      if (currency === undefined) throw new InputError("Yahoo does not say which currency it is in.");
      manifest.currency ??= currency;
      manifest.timeZone ??= timeZone;
    }
    const isNew = listed?.symbol !== symbol;
    if (listed) Object.assign(listed, { symbol, to });
    else manifest.yahoo.push({ symbol, role, to });
    if (isNew) this.saveManifest();
    this.hasSaved = true;
  }

  private saveManifest(): void {
    saveManifest(entryPath(this.folder, "credence.json"), this.manifest);
  }
}
