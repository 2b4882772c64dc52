import type { DateRange, SearchResult } from "../../research/search/results.js";
import { formatNumber } from "../format.js";
import { sayingCut } from "./compact.js";
import type { Section } from "./page.js";
import { formatParameters } from "./repeat.js";

const MOST_FAILURES = 100;

export function formatRange({ from, to }: DateRange): string {
  return `${from} to ${to}`;
}

export function failureNotes({ failures }: SearchResult): string[] {
  const note = `${formatNumber(failures.length, 0)} of the runs failed. They are listed below, and count in no figure.`;
  return failures.length > 0 ? [note] : [];
}

export function failuresSection({ failures }: SearchResult): Section {
  const notes = failures.slice(0, MOST_FAILURES).map(({ parameters, from, to, error }) => {
    const run = [formatParameters(parameters), from && to && formatRange({ from, to })];
    return `${run.filter(Boolean).join(", ")}: ${error}`;
  });
  const caption = sayingCut(undefined, notes.length, failures.length, "failures");
  return { title: "Failed runs", blocks: notes.length > 0 ? [{ kind: "notes", caption, notes }] : [] };
}
