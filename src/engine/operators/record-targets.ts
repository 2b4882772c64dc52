import { type MonoTypeOperatorFunction, tap } from "rxjs";
import type { DayTargets } from "../day-targets.js";
import type { TargetDay } from "../days.js";
import { InstructionChecker } from "../instruction-checker.js";
import { checkLeverage } from "../leverage.js";
import type { RunSettings } from "../run.js";

/** A weight above this is taken to be a percentage. */
const LARGEST_WEIGHT = 10;

/** Checks the day's final targets, and writes them in the journal and in `columns`. */
export function recordTargets(
  { market, symbols, buyingPower }: RunSettings,
  columns: DayTargets,
): MonoTypeOperatorFunction<TargetDay> {
  const checker = new InstructionChecker(market, "a target");
  const largestWeight = Math.max(LARGEST_WEIGHT, buyingPower.maxGross);
  const allowed = symbols && new Set(symbols);
  return tap(({ today, targets }) => {
    const { index, isRebalance, mayOrder, run } = today;
    columns.count = 0;
    if (!mayOrder || !(isRebalance || targets.size > 0)) return;
    const log = run.journal.targets;
    log.startDay(index, isRebalance);
    const weights = targets.values();
    let net = 0;
    let gross = 0;
    let count = 0;
    const { ids, weights: column } = columns;
    for (const symbol of targets.keys()) {
      const weight = weights.next().value as number;
      const id = checker.check(index, symbol, weight);
      if (Math.abs(weight) > largestWeight) checker.refuse(index, symbol, `of ${weight}. Write 35% as 0.35`);
      if (weight !== 0 && allowed?.has(symbol) === false) {
        checker.refuse(index, symbol, "but is not among the run's symbols");
      }
      log.add(id, weight);
      ids[count] = id;
      column[count++] = weight;
      net += weight;
      gross += Math.abs(weight);
    }
    columns.count = count;
    checkLeverage({ net, gross }, run.broker);
  });
}
