import { type MonoTypeOperatorFunction, map, pipe, takeWhile } from "rxjs";
import type { TradingDay } from "../days.js";
import type { Playback, Run } from "../run.js";

/** Takes the account through the day, up to its close. The day on which equity runs out is the run's last. */
export function settleAccount(
  { broker, journal }: Run,
  playback?: Playback,
): MonoTypeOperatorFunction<TradingDay> {
  return pipe(
    takeWhile(() => broker.index < 0 || broker.equity > 0),
    map((today: TradingDay) => {
      if (!today.isTrading) return today;
      if (playback) playback.settle(today.index);
      else broker.advanceTo(today.index);
      journal.addClose(broker);
      const { delisted } = broker;
      for (let i = 0; i < delisted.length; i++) {
        today.log(`${delisted[i]} is delisted, and its holding turns into cash.`);
      }
      return broker.equity > 0 ? today : { ...today, mayOrder: false };
    }),
  );
}
