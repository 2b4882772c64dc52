import * as z from "zod";
import { count, parseOptions } from "../../core/options.js";
import { buildMarket } from "../build-market.js";
import { parseDay, weekdaysFrom } from "../day.js";
import { checkBarCount } from "../files/limits.js";
import type { Market } from "../market.js";
import { simulateCompany } from "./company.js";
import { BARS_PER_YEAR, SECTORS, simulateEconomy } from "./economy.js";

export interface SampleMarketOptions {
  /** Default 30. */
  readonly symbols?: number;
  /** Of 252 bars each, from 2012-01-02. Default 12. */
  readonly years?: number;
  /** Default 1. */
  readonly seed?: number;
}

const HALT_BARS = 8;

/**
 * A simulated market with regimes, fat tails, sectors, caps, splits, dividends and scored posts, and the
 * series INDEX, RATE and VOLATILITY. From six symbols up, the last three list late, delist and halt.
 */
export function sampleMarket(options?: SampleMarketOptions): Market {
  const shape = {
    symbols: count().default(30),
    years: z.number().min(0.01).max(200).default(12),
    seed: z.int().default(1),
  };
  const { symbols, years, seed } = parseOptions("sampleMarket", shape, options);
  const bars = Math.round(years * BARS_PER_YEAR);
  checkBarCount("The sample market", symbols * bars);
  const economy = simulateEconomy(weekdaysFrom(parseDay("2012-01-02"), bars), seed);
  const haltedAt = Math.floor(0.85 * bars);
  const lives: ((index: number) => boolean)[] = [
    (index) => index < haltedAt || index >= haltedAt + HALT_BARS,
    (index) => index < 0.8 * bars,
    (index) => index >= 0.4 * bars,
  ];
  const companies = Array.from({ length: symbols }, (_, id) => {
    const symbol = `SIM${String(id + 1).padStart(Math.max(String(symbols).length, 2), "0")}`;
    const trades = (symbols >= 6 && lives[symbols - 1 - id]) || ((): boolean => true);
    return simulateCompany({ symbol, sector: id % SECTORS.length, trades }, economy, seed);
  });
  return buildMarket({
    bars: companies.map((company) => company.bars),
    snapshots: companies.flatMap((company) => company.snapshots),
    posts: companies.map((company) => company.posts),
    series: economy.series,
    simulated: true,
  });
}
