import type { Market } from "../../../data/market.js";
import type { RunOptions } from "../../run-options.js";

/** A worker's data, or a function that loads it as a search with these options would. */
export type MarketSource = Market | ((search: Pick<RunOptions, "symbols" | "benchmark">) => Promise<Market>);
