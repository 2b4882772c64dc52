import { formatCell } from "./csv.js";
import { type Day, formatDay } from "./day.js";

/**
 * Something wrong or odd in the data. A `fault` would falsify a result, and stops a run. A `warning` is noted
 * in a run's results. A `detail` is shown only by `credence data check`.
 */
export interface Finding {
  readonly level: "fault" | "warning" | "detail";
  /** The same for findings that a summary can count together. */
  readonly kind: string;
  readonly symbol?: string;
  /** Begins with the file and line, where there is one. */
  readonly message: string;
  /** The row of `actions.csv` that the message proposes. */
  readonly row?: ActionRow;
  /** For an apparent split: its log return, which the rest of the market may yet explain. */
  readonly move?: number;
}

/** A row of `actions.csv`. */
export interface ActionRow {
  readonly day: Day;
  readonly split?: number;
  readonly dividend?: number;
}

/** Records a finding about one bar of a symbol. */
export type Report = (
  level: Finding["level"],
  kind: string,
  bar: number,
  problem: string,
  more?: Pick<Finding, "row" | "move">,
) => void;

const MOST_OF_A_KIND = 20;

/** A `Report` that adds to `findings`, and keeps only the first few of each kind that no row settles. */
export function reporter(findings: Finding[], symbol: string, placeOf: (bar: number) => string): Report {
  const counts = new Map<string, number>();
  return (level, kind, bar, problem, more) => {
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    if (count > MOST_OF_A_KIND && !more?.row) return;
    const remedy = more?.row ? ` ${proposeRow(symbol, more.row)}` : "";
    findings.push({ level, kind, symbol, message: `${placeOf(bar)} ${problem}${remedy}`, ...more });
  };
}

export const ACTIONS_HEADER = "date,symbol,split,dividend";

export function formatActionRow(symbol: string, { day, split, dividend }: ActionRow): string {
  const amounts = dividend === undefined ? [split] : [split, dividend];
  return [formatDay(day), symbol, ...amounts.map((amount) => amount && roundForMessage(amount))]
    .map(formatCell)
    .join(",");
}

function proposeRow(symbol: string, row: ActionRow): string {
  const header = row.dividend === undefined ? "date,symbol,split" : ACTIONS_HEADER;
  return `The row for actions.csv, under the header "${header}", is "${formatActionRow(symbol, row)}".`;
}

export function roundForMessage(value: number): number {
  return Number(value.toPrecision(6));
}

/** One line for each kind of finding at a level. */
export function summarise(findings: readonly Finding[], level: Finding["level"]): string[] {
  const kinds = new Map<string, string>();
  const repeated = new Set<string>();
  for (const { kind, message } of findings.filter((finding) => finding.level === level)) {
    if (kinds.has(kind)) repeated.add(kind);
    else kinds.set(kind, message);
  }
  return Array.from(kinds, ([kind, message]) =>
    repeated.has(kind) ? `${message} "credence data check" lists more like it.` : message,
  );
}
