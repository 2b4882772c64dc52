import { type MonoTypeOperatorFunction, tap } from "rxjs";
import type { DayTargets } from "../day-targets.js";
import type { TargetDay } from "../days.js";
import { InstructionChecker } from "../instruction-checker.js";
import { checkLeverage } from "../leverage.js";
import type { RunSettings } from "../run.js";
import type { Targets } from "../strategy/stages.js";

/** A weight above this is taken to be a percentage. */
const LARGEST_WEIGHT = 10;

/** Checks the day's final targets, adds a rebalance's sales of what has none, and writes them in the journal and in `columns`. */
export function recordTargets(
  { market, symbols, buyingPower }: RunSettings,
  columns: DayTargets,
): MonoTypeOperatorFunction<TargetDay> {
  const checker = new InstructionChecker(market, "a target");
  const largestWeight = Math.max(LARGEST_WEIGHT, buyingPower.maxGross);
  const allowed = symbols && new Set(symbols);

  function check(targets: Targets, index: number): void {
    const { ids, weights: column } = columns;
    const weights = targets.values();
    let count = 0;
    for (const symbol of targets.keys()) {
      const weight = weights.next().value as number;
      ids[count] = checker.check(index, symbol, weight);
      if (Math.abs(weight) > largestWeight) checker.refuse(index, symbol, `of ${weight}. Write 35% as 0.35`);
      if (weight !== 0 && allowed?.has(symbol) === false) {
        checker.refuse(index, symbol, "but is not among the run's symbols");
      }
      column[count++] = weight;
    }
    columns.count = count;
  }

  return tap(({ today, targets, isInColumns }) => {
    const { index, isRebalance, mayOrder, run } = today;
    if (!mayOrder || !(isRebalance || targets.size > 0)) {
      columns.count = 0;
      return;
    }
    if (!isInColumns) check(targets, index);
    if (isRebalance) columns.sellTheRest(run.broker);
    const { count, ids, weights } = columns;
    run.journal.targets.addDay(index, isRebalance, ids, weights, count);
    let net = 0;
    let gross = 0;
    for (let i = 0; i < count; i++) {
      const weight = weights[i];
      net += weight;
      gross += Math.abs(weight);
    }
    checkLeverage({ net, gross }, run.broker);
  });
}
