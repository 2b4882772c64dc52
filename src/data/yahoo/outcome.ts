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

/** What was repaired in a download, and what it lacks. */
export function notesOn({ repairs, company, companyFailure }: Download): string[] {
  const notes = repairs.map((repair) => `Repaired: ${repair}`);
  if (companyFailure !== undefined)
    notes.push(`Its sector and share counts could not be fetched. ${companyFailure}`);
  if (company?.counts.length === 0) notes.push("Yahoo has no share counts to make its market caps from.");
  return notes;
}
