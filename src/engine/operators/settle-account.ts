import { type MonoTypeOperatorFunction, map, pipe, takeWhile } from "rxjs";
import type { TradingDay } from "../days.js";
import type { Run } from "../run.js";

/** Takes the account through the day, up to its close. The day on which equity runs out is the run's last. */
export function settleAccount({ broker, journal }: Run): MonoTypeOperatorFunction<TradingDay> {
  return pipe(
    takeWhile(() => broker.equity > 0),
    map((today: TradingDay) => {
      if (!today.isTrading) return today;
      const statement = broker.advanceTo(today.index);
      journal.addStatement(statement);
      for (let i = 0; i < statement.delisted.length; i++) {
        today.log(`${statement.delisted[i]} is delisted, and its holding turns into cash.`);
      }
      return statement.equity > 0 ? today : { ...today, mayOrder: false };
    }),
  );
}
