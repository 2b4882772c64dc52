export { type FetchYahooOptions, type FetchYahooResult, fetchYahoo } from "../data/yahoo/fetch-yahoo.js";
export { type LoadYahooOptions, loadYahoo } from "../data/yahoo/load-yahoo.js";
export type { SymbolOutcome } from "../data/yahoo/outcome.js";
