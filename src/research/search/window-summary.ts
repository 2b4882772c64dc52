import { medianOrNull } from "../../math/median.js";
import type { Metrics } from "../result.js";
import { merit } from "./ranking.js";
import type { MetricName, Rolling, RollingWindow } from "./results.js";

/** A lead below this is rounding, as between two ways to hold the same portfolio. */
const NOISE = 1e-9;

export function summariseWindows(
  windows: readonly RollingWindow[],
  metric: MetricName,
): Pick<Rolling, "medians" | "worst" | "wins"> {
  const meritIn = (window: RollingWindow, position: number): number | null =>
    merit(window.portfolios[position].metrics, metric);
  const names = windows[0].portfolios.map(({ name }) => name);
  return {
    medians: names.map((name, position) => ({
      name,
      metrics: medianMetrics(windows.map(({ portfolios }) => portfolios[position].metrics)),
    })),
    worst: windows.reduce((worst, window) =>
      (meritIn(window, 0) ?? Infinity) < (meritIn(worst, 0) ?? Infinity) ? window : worst,
    ),
    wins: names.slice(1).map((baseline, i) => {
      const leads = windows.flatMap((window) => {
        const [own, theirs] = [meritIn(window, 0), meritIn(window, i + 1)];
        return own === null || theirs === null ? [] : [own - theirs];
      });
      return { baseline, wins: leads.filter((lead) => lead > NOISE).length, windows: leads.length };
    }),
  };
}

/** Each metric's median over the runs that have it. */
function medianMetrics(all: readonly Metrics[]): Metrics {
  const medians = { ...all[0] };
  for (const name of Object.keys(medians) as MetricName[]) {
    medians[name] = medianOrNull(all.map((metrics) => metrics[name]));
  }
  return medians;
}

/** A line for each kind of note. Notes that differ only in their figures stand once, as in their first window. */
export function windowNotes(windows: readonly RollingWindow[]): string[] {
  const kinds = new Map<string, { name: string; text: string; from: string; count: number }>();
  for (const { portfolios, from } of windows) {
    for (const { name, note, notes } of portfolios) {
      for (const text of note ? [note] : notes) {
        const key = `${name} ${text.replace(/\d+/g, "")}`;
        const kind = kinds.get(key) ?? { name, text, from, count: 0 };
        kinds.set(key, { ...kind, count: kind.count + 1 });
      }
    }
  }
  return [...kinds.values()].map(({ name, text, from, count }) =>
    windows.length === 1
      ? `${name}: ${text}`
      : `${name}, in ${count} of ${windows.length} windows, as in that from ${from}: ${text}`,
  );
}
