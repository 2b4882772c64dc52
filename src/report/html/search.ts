import type { SearchResult } from "../../research/search/results.js";
import { formatNumber } from "../format.js";
import { failureSentence } from "../wording.js";
import { captionTruncated } from "./compact.js";
import type { Section } from "./page.js";

const MOST_FAILURES = 100;

export function failureNotes({ failures }: SearchResult): string[] {
  const note = `${formatNumber(failures.length, 0)} of the runs failed. They are listed below, and count in no figure.`;
  return failures.length > 0 ? [note] : [];
}

export function failuresSection({ failures }: SearchResult): Section {
  const notes = failures.slice(0, MOST_FAILURES).map(failureSentence);
  const caption = captionTruncated(undefined, notes.length, failures.length, "failures");
  return { title: "Failed runs", blocks: notes.length > 0 ? [{ kind: "notes", caption, notes }] : [] };
}
