import { type MonoTypeOperatorFunction, Observable, Subject, takeUntil } from "rxjs";

/** A value that can hold up the clock that emitted it. */
export interface Tick {
  /** While this is set, the next tick waits. */
  busy?: Promise<void>;
}

/**
 * Emits a tick for each index from `first` to `last`, each only when the one before has been through the
 * whole pipeline. Where no stage is asynchronous that is a plain loop.
 */
export function clock<Day extends Tick>(
  first: number,
  last: number,
  tickAt: (index: number) => Day,
): Observable<Day> {
  return new Observable((subscriber) => {
    let index = first;
    const run = (): void => {
      while (index <= last && !subscriber.closed) {
        const tick = tickAt(index++);
        subscriber.next(tick);
        if (tick.busy) {
          tick.busy.then(run);
          return;
        }
      }
      subscriber.complete();
    };
    run();
  });
}

/** Like `tap`, but if `work` returns a promise, the tick goes on only when that has resolved. */
export function tapAndWait<Day extends Tick>(
  work: (tick: Day) => Promise<void> | undefined,
): MonoTypeOperatorFunction<Day> {
  return (source) =>
    new Observable((subscriber) => {
      // A clock that is still inside its loop has not returned a subscription yet, so it is stopped by signal.
      const stopped = new Subject<void>();
      subscriber.add(() => stopped.next());
      const fail = (error: unknown): void => subscriber.error(error);
      source.pipe(takeUntil(stopped)).subscribe({
        next(tick: Day): void {
          try {
            tick.busy = work(tick)?.then(() => subscriber.next(tick), fail);
          } catch (error) {
            fail(error);
          }
          if (!tick.busy) subscriber.next(tick);
        },
        error: fail,
        complete: () => subscriber.complete(),
      });
    });
}
