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
}

/** Records a finding about one bar of a symbol. */
export type Report = (level: Finding["level"], kind: string, bar: number, problem: string) => void;

const MOST_OF_A_KIND = 20;

/** A `Report` that adds to `findings`, and keeps only the first few of each kind. */
export function reporter(findings: Finding[], symbol: string, placeOf: (bar: number) => string): Report {
  const counts = new Map<string, number>();
  return (level, kind, bar, problem) => {
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    if (count <= MOST_OF_A_KIND)
      findings.push({ level, kind, symbol, message: `${placeOf(bar)} ${problem}` });
  };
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
