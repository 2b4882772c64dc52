import manifest from "../../../package.json" with { type: "json" };
import type { Market } from "../../data/market.js";
import { marketHash } from "../../data/market-hash.js";
import type { Parameters } from "../../engine/strategy/strategy.js";
import type { Conditions } from "../../research/conditions.js";
import { counted, formatNumber, formatPercent } from "../format.js";
import { formatParameters } from "../wording.js";
import type { Facts, Section } from "./page.js";

/** What it takes to get the same result again. What is left out is not shown. */
export interface Provenance {
  /** From `recordedCommand()`. */
  readonly command?: string;
  readonly market?: Market;
  readonly seed?: number;
  readonly parameters?: Parameters;
  /** Anything else, by name: the costs, a model, the hash of a file. */
  readonly facts?: Readonly<Record<string, string>>;
}

export function describeConditions(conditions: Conditions): Provenance {
  const { market, seed, param: parameters, cash, riskFree, symbols, fractional, lotSize } = conditions;
  const { leverage, contribution } = conditions;
  const costs = [
    `fee ${conditions.feeBps} bp`,
    conditions.feePerShare > 0 && `${conditions.feePerShare} a share`,
    conditions.minimumFee > 0 && `at least ${conditions.minimumFee} a fill`,
    `slippage ${conditions.slippageBps} bp`,
    conditions.impact > 0 && `impact ${conditions.impact}`,
    conditions.borrowBps > 0 && `borrowing ${conditions.borrowBps} bp a year`,
    leverage !== undefined && `borrowed cash ${conditions.marginBps} bp a year above the risk-free rate`,
  ];
  const terms = [
    leverage !== undefined && `leverage up to ${leverage}`,
    typeof contribution === "number"
      ? contribution !== 0 && `${formatNumber(contribution, 0)} paid in a month`
      : counted(contribution.length, "dated contribution"),
  ];
  const shares = fractional ? "fractional shares" : lotSize === 1 ? "whole shares" : `lots of ${lotSize}`;
  const facts = {
    Symbols: symbols?.join(", ") ?? "",
    Account: [`${formatNumber(cash, 0)} in cash`, shares, ...terms].filter(Boolean).join(", "),
    Costs: costs.filter(Boolean).join(", "),
    "Risk-free rate": typeof riskFree === "string" ? riskFree : formatPercent(riskFree, 2),
  };
  return { market, seed, parameters, facts };
}

function marketFacts(market: Market): Record<string, string> {
  const { symbols, dates, simulated } = market;
  const kind = simulated ? "simulated symbol" : "symbol";
  return {
    Data: `${counted(symbols.length, kind)}, ${dates[0]} to ${dates.at(-1)}`,
    "Data hash": marketHash(market),
  };
}

export function repeatSection({ command, market, seed, parameters = {}, facts }: Provenance): Section {
  const all = {
    Parameters: formatParameters(parameters),
    ...facts,
    Seed: seed?.toString(),
    ...(market && marketFacts(market)),
    Version: `Credence ${manifest.version}`,
  };
  const known: Facts["facts"] = Object.entries(all).flatMap(([name, value]) =>
    value ? [[name, value]] : [],
  );
  return {
    title: "How to repeat it",
    blocks: [
      ...(command ? [{ kind: "command", text: command } as const] : []),
      { kind: "facts", facts: known },
    ],
  };
}
