import type { Chart } from "../../core/chart.js";
import { mean } from "../../math/statistics.js";

const BINS = 20;
const CHARTED_SYMBOLS = 8;

/** What a sentiment alpha saw, kept for its charts. */
export class SentimentRecord {
  readonly #bins = new Array<number>(BINS).fill(0);
  readonly #posts = new Map<string, number>();
  readonly #dates: string[] = [];
  readonly #means: ReadonlyMap<string, number>[] = [];

  addPost(symbol: string, score: number): void {
    this.#bins[Math.min(Math.floor(((score + 1) / 2) * BINS), BINS - 1)]++;
    this.#posts.set(symbol, (this.#posts.get(symbol) ?? 0) + 1);
  }

  /** `means` holds the symbols that have enough recent posts. */
  addUpdate(date: string, means: ReadonlyMap<string, number>): void {
    if (means.size === 0 && this.#dates.length === 0) return;
    this.#dates.push(date);
    this.#means.push(means);
  }

  charts(): Chart[] {
    if (this.#dates.length === 0) return [];
    const symbols = [...this.#posts]
      .sort((a, b) => b[1] - a[1])
      .slice(0, CHARTED_SYMBOLS)
      .map(([symbol]) => symbol);
    return [
      {
        kind: "lines",
        title: "Sentiment over time",
        caption: "The mean score of recent posts, for the symbols with the most. A gap means too few posts.",
        dates: this.#dates,
        lines: symbols.map((name) => ({ name, values: this.#means.map((means) => means.get(name) ?? null) })),
      },
      {
        kind: "histogram",
        title: "Distribution of scores",
        caption: "The posts that counted, from −1 (surely negative) to 1 (surely positive).",
        edges: Array.from({ length: BINS + 1 }, (_, edge) => (2 * edge - BINS) / BINS),
        counts: this.#bins,
      },
      {
        kind: "heat-map",
        title: "Sentiment of one symbol over another",
        caption: "The row's mean score less the column's, averaged over the updates at which both had one.",
        rows: symbols,
        columns: symbols,
        values: symbols.map((row) => symbols.map((column) => this.#difference(row, column))),
        centre: 0,
      },
    ];
  }

  #difference(symbol: string, versus: string): number | null {
    const differences = this.#means
      .map((means) => (means.get(symbol) ?? Number.NaN) - (means.get(versus) ?? Number.NaN))
      .filter(Number.isFinite);
    return differences.length > 0 ? mean(differences) : null;
  }
}
