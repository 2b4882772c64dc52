import type { Warning } from "../account/warnings.js";
import { listNames } from "../core/lists.js";
import type { Market } from "../data/market.js";
import type { Journal, WarningTally } from "../engine/journal/journal.js";
import type { Run } from "../engine/run.js";
import { noteMissedFlows } from "./cash-flows.js";
import type { Settings } from "./settings.js";

/** What qualifies a run's result, as sentences. */
export function summariseNotes(
  { journal, broker }: Run,
  { market, options }: Settings,
  firstIndex: number,
): string[] {
  const days = journal.curves.length;
  const lastIndex = firstIndex + days - 1;
  const notes = [
    ...summariseRebalances(journal),
    ...[...journal.warnings].map(([warning, tally]) => describeWarning(warning, tally, market)),
    ...noteMissedFlows(options.contribution, market, firstIndex, lastIndex),
  ];
  const cause = broker.deposited < 0 ? "Withdrawals emptied the account" : "Equity ran out";
  if (broker.equity <= 0) notes.push(`${cause} on ${market.dates[lastIndex]}, which ended the run.`);
  else if (broker.ledger.log.fillCount === 0 && days > 1) notes.push("It made no trades.");
  return notes;
}

function summariseRebalances({ notes, targets: { rebalanceCount } }: Journal): string[] {
  return [...notes].map(([text, { indices, total, symbols }]) => {
    const share = `${indices.size} of ${rebalanceCount} ${rebalanceCount === 1 ? "rebalance" : "rebalances"} (${Math.round((100 * indices.size) / rebalanceCount)}%)`;
    const clause = text.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()).replace(/\.$/, "");
    const named = symbols.size > 0 ? `: ${[...symbols].sort().join(", ")}` : "";
    return `At ${share}, ${clause}${total > 0 ? ` (${total} in all)` : ""}${named}.`;
  });
}

/** A note as it reads where only the latest rebalance is shown. */
export function describeLatestNote(text: string): string {
  return `At this rebalance, ${text.replace(/\.$/, "")}.`;
}

export function describeWarning(
  { text, symbolsLabel, remedy }: Warning,
  { indices, symbolIds, size }: WarningTally,
  { dates, symbols }: Market,
): string {
  const [first] = indices;
  const when = indices.size === 1 ? dates[first] : `${indices.size} trading days from ${dates[first]}`;
  const extent =
    size > 0 ? `, by ${indices.size === 1 ? "" : "up to "}${Math.ceil(100 * size)}% of equity` : "";
  const names = [...symbolIds].sort((a, b) => a - b).map((id) => symbols[id]);
  const sentences = [
    `On ${when}, ${text}${extent}.`,
    names.length > 0 && `${symbolsLabel} ${listNames(names)}.`,
    remedy,
  ];
  return sentences.filter(Boolean).join(" ");
}
