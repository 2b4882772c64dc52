import type { IssuedInsight } from "../engine/insights/insight.js";
import type { PortfolioContext } from "../engine/strategy/stages.js";

/** The insights whose legs are all among `symbols`. The others are dropped whole, and counted in a note. */
export function withinUniverse(
  insights: readonly IssuedInsight[],
  symbols: readonly string[],
  note: PortfolioContext["note"],
): IssuedInsight[] {
  let position = 0;
  let members: Set<string> | undefined;
  // Insights mostly come in the order of the symbols, and one pass finds those.
  const has = (symbol: string): boolean => {
    if (!members) position = symbols.indexOf(symbol, position);
    if (position >= 0) return true;
    members ??= new Set(symbols);
    return members.has(symbol);
  };
  const usable = insights.filter(
    ({ symbol, versus }) => has(symbol) && (versus === undefined || has(versus)),
  );
  if (usable.length < insights.length) {
    note(
      "views were dropped for a leg that was outside the universe, halted or not warmed up",
      insights.length - usable.length,
    );
  }
  return usable;
}
