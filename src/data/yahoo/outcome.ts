import type { Download } from "./download.js";
import type { Item } from "./request.js";

/** What a fetch did for one symbol. */
export type SymbolOutcome = Saved | Failed;

export interface Saved extends Item, Growth {
  readonly status: "added" | "updated" | "unchanged";
  /** Rows without a price, which were dropped. */
  readonly emptyRows: number;
  readonly notes: readonly string[];
}

export interface Failed extends Item {
  readonly status: "failed";
  /** The cause and the remedy. What was stored of the symbol is as it was. */
  readonly error: string;
}

export interface Growth {
  /** The first and last dates now in the file. */
  readonly from: string;
  readonly to: string;
  readonly bars: number;
  readonly newBars: number;
  readonly newSplits: number;
  readonly newDividends: number;
}

/** What was repaired in a download, what it lacks, and where it is not like the stocks, which are in `currency`. */
export function notesOn(download: Download, currency: string | undefined): string[] {
  return [...download.repairs.map((repair) => `Repaired: ${repair}`), ...describeGaps(download, currency)];
}

function describeGaps(download: Download, currency: string | undefined): string[] {
  if (download.companyFailure !== undefined) {
    return [`Its sector and share counts could not be fetched. ${download.companyFailure}`];
  }
  if (download.company?.counts.length === 0)
    return ["Yahoo has no share counts to make its market caps from."];
  if (currency && download.currency && download.currency !== currency) {
    return [`It is in ${download.currency} and the stocks are in ${currency}. It is not converted.`];
  }
  return [];
}
