import type { IssuedInsight } from "../engine/insight.js";
import type { PortfolioContext } from "../engine/stages.js";

/** The insights whose legs are all among `symbols`. The others are dropped whole, and counted in a note. */
export function withinUniverse(
  insights: readonly IssuedInsight[],
  symbols: readonly string[],
  note: PortfolioContext["note"],
): IssuedInsight[] {
  const members = new Set(symbols);
  const usable = insights.filter(
    ({ symbol, versus }) => members.has(symbol) && (versus === undefined || members.has(versus)),
  );
  if (usable.length < insights.length) {
    note(
      "views were dropped for a leg that was outside the universe, halted or not warmed up",
      insights.length - usable.length,
    );
  }
  return usable;
}
