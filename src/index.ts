export type { Market } from "./data/market.js";
export type { Chart } from "./engine/chart.js";
export type { History, Post } from "./engine/history.js";
export type { Insight, IssuedInsight } from "./engine/insight.js";
export type * from "./engine/stages.js";
export { Strategy } from "./engine/strategy.js";
export { InputError } from "./math/errors.js";
