import type { IssuedInsight } from "../engine/insights/insight.js";
import type { PortfolioContext } from "../engine/strategy/stages.js";

/** Finds symbols' positions in a list; −1 for one that is not in it. */
class PositionFinder {
  readonly #symbols: readonly string[];
  #latest = 0;
  #positions: Map<string, number> | undefined;

  constructor(symbols: readonly string[]) {
    this.#symbols = symbols;
  }

  /** Insights mostly come in the order of the symbols, and one pass finds those. */
  find(symbol: string): number {
    const symbols = this.#symbols;
    while (this.#latest < symbols.length && symbols[this.#latest] !== symbol) this.#latest++;
    if (this.#latest < symbols.length) return this.#latest;
    this.#positions ??= new Map(symbols.map((each, position) => [each, position]));
    return this.#positions.get(symbol) ?? -1;
  }
}

export function noteDropped(count: number, note: PortfolioContext["note"]): void {
  if (count > 0)
    note("views were dropped for a leg that was outside the universe, halted or not warmed up", count);
}

/** The insights whose legs are all among `symbols`. The others are dropped whole, and counted in a note. */
export function withinUniverse(
  insights: readonly IssuedInsight[],
  symbols: readonly string[],
  note: PortfolioContext["note"],
): IssuedInsight[] {
  const positions = new PositionFinder(symbols);
  const usable = insights.filter(
    ({ symbol, versus }) =>
      positions.find(symbol) >= 0 && (versus === undefined || positions.find(versus) >= 0),
  );
  noteDropped(insights.length - usable.length, note);
  return usable;
}
