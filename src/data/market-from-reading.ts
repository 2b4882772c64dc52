import { InputError } from "../core/errors.js";
import { buildMarket } from "./build-market.js";
import { describeEarlyEnds, findEarlyEnds, lateSymbols } from "./delistings.js";
import { summarise } from "./findings.js";
import type { Market } from "./market.js";
import type { Reading } from "./read-source.js";

/** Refuses a reading with a fault. `stillListed` are the symbols that are known to trade again after the data's end. */
export function marketFromReading(
  { findings, ...parts }: Reading,
  stillListed?: ReadonlySet<string>,
): Market {
  const [fault] = summarise(findings, "fault");
  if (fault !== undefined) throw new InputError(fault);
  const ends = findEarlyEnds(parts.bars, stillListed);
  const notes = [...summarise(findings, "warning"), ...describeEarlyEnds(ends)];
  return { ...buildMarket({ ...parts, late: lateSymbols(ends), notes }), earlyEnds: ends };
}
