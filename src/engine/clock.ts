import { Observable, type OperatorFunction } from "rxjs";

/** Emits calendar indices. Each is emitted only after the one before has passed through the whole pipeline. */
export class Clock {
  #held: Promise<void> | undefined;
  #isStopped = false;

  /** Both ends are included, and it ends early once `goesOn` is false. Unless a stage holds the clock, this is a plain loop. */
  ticks(first: number, last: number, goesOn: () => boolean): Observable<number> {
    return new Observable((subscriber) => {
      let index = first;
      const run = (): void => {
        this.#held = undefined;
        while (index <= last && !subscriber.closed && !this.#isStopped && goesOn()) {
          subscriber.next(index++);
          const held = this.#held as Promise<void> | undefined;
          if (held) {
            held.then(run);
            return;
          }
        }
        subscriber.complete();
      };
      run();
    });
  }

  /** Like `map`, but when `project` returns a promise, the clock stands still until it has resolved. */
  mapAndWait<In, Out>(project: (day: In) => Out | Promise<Out>): OperatorFunction<In, Out> {
    return (source) =>
      new Observable((subscriber) => {
        // A clock that is still inside its loop has not returned a subscription yet, so it is stopped by a flag.
        subscriber.add(() => {
          this.#isStopped = true;
        });
        const fail = (error: unknown): void => subscriber.error(error);
        const pass = (day: Out): void => subscriber.next(day);
        const next = (day: In): void => {
          try {
            const result = project(day);
            if (result instanceof Promise) this.#held = result.then(pass, fail);
            else pass(result);
          } catch (error) {
            fail(error);
          }
        };
        source.subscribe({ next, error: fail, complete: () => subscriber.complete() });
      });
  }
}
