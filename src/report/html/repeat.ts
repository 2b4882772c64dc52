import manifest from "../../../package.json" with { type: "json" };
import type { Market } from "../../data/market.js";
import { marketHash } from "../../data/market-hash.js";
import type { Parameters } from "../../engine/strategy.js";
import { formatNumber } from "../format.js";
import type { Facts, Section } from "./page.js";

/** What it takes to get the same result again. What is left out is not shown. */
export interface Recipe {
  /** From `recordedCommand()`. */
  readonly command?: string;
  readonly market?: Market;
  readonly seed?: number;
  readonly parameters?: Parameters;
  /** Anything else, by name: the costs, a model, the hash of a file. */
  readonly facts?: Readonly<Record<string, string>>;
}

export function formatParameters(parameters: Parameters): string {
  return Object.entries(parameters)
    .map(([name, value]) => `${name}=${value}`)
    .join(", ");
}

function marketFacts(market: Market): Record<string, string> {
  const { symbols, dates, simulated } = market;
  const kind = simulated ? "simulated symbols" : "symbols";
  return {
    Data: `${formatNumber(symbols.length, 0)} ${kind}, ${dates[0]} to ${dates.at(-1)}`,
    "Data hash": marketHash(market),
  };
}

export function repeatSection({ command, market, seed, parameters = {}, facts }: Recipe): Section {
  const all = {
    Command: command,
    Parameters: formatParameters(parameters),
    ...facts,
    Seed: seed?.toString(),
    ...(market && marketFacts(market)),
    Version: `Credence ${manifest.version}`,
  };
  const known: Facts["facts"] = Object.entries(all).flatMap(([name, value]) =>
    value ? [[name, value]] : [],
  );
  return { title: "How to repeat it", blocks: [{ kind: "facts", facts: known }] };
}
