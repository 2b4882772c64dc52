import { deviation, mean } from "../../math/statistics.js";
import { studentTails } from "../../math/student.js";
import { finiteOrNull } from "../metrics.js";

/** Whether two forecasts differ in accuracy. Both figures are `null` where the gap in their losses never varies. */
export interface AccuracyTest {
  /** Negative where the first has the lower loss. */
  readonly statistic: number | null;
  /** Two-sided. */
  readonly pValue: number | null;
}

/**
 * Diebold and Mariano's (1995) test on the daily losses of two forecasts of one step. With the small-sample
 * correction of Harvey, Leybourne and Newbold (1997), that is a t test of the mean gap.
 */
export function dieboldMariano(losses: readonly number[], others: readonly number[]): AccuracyTest {
  const gaps = losses.map((loss, day) => loss - others[day]);
  const statistic = finiteOrNull((mean(gaps) * Math.sqrt(gaps.length)) / deviation(gaps));
  return { statistic, pValue: statistic === null ? null : studentTails(statistic, gaps.length - 1) };
}
