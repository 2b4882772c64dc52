const UNCLAIMED = 0;
const UNFINISHED = 1;
const CLOSED = -1;
/** Waking a thread takes longer than the gap between two batches, so a thread polls this often before it sleeps. */
const POLLS = 30_000;

/** Hands each shard of a batch to whichever thread asks first. Every thread has one, on the same shared `state`. */
export class ShardQueue {
  readonly #state: Int32Array;

  constructor(state: Int32Array) {
    this.#state = state;
  }

  offer(shards: number): void {
    Atomics.store(this.#state, UNFINISHED, shards);
    this.#announce(shards);
  }

  close(): void {
    this.#announce(CLOSED);
  }

  /** Claims shards and runs them until none is left to claim. */
  drain(run: (shard: number) => void): void {
    const state = this.#state;
    for (let left = Atomics.load(state, UNCLAIMED); left > 0; left = Atomics.load(state, UNCLAIMED)) {
      if (Atomics.compareExchange(state, UNCLAIMED, left, left - 1) !== left) continue;
      run(left - 1);
      if (Atomics.sub(state, UNFINISHED, 1) === 1) Atomics.notify(state, UNFINISHED);
    }
  }

  /** Waits for an offer, and is false if the queue is closed instead. */
  awaitOffer(): boolean {
    this.#awaitChange(UNCLAIMED, 0, Infinity);
    return Atomics.load(this.#state, UNCLAIMED) !== CLOSED;
  }

  /** Waits for the shards that other threads claimed, and is false if none of them ends within `milliseconds`. */
  awaitFinish(milliseconds: number): boolean {
    for (;;) {
      const left = Atomics.load(this.#state, UNFINISHED);
      if (left === 0) return true;
      if (!this.#awaitChange(UNFINISHED, left, milliseconds)) return false;
    }
  }

  #announce(unclaimed: number): void {
    Atomics.store(this.#state, UNCLAIMED, unclaimed);
    Atomics.notify(this.#state, UNCLAIMED);
  }

  #awaitChange(place: number, from: number, milliseconds: number): boolean {
    for (let poll = 0; poll < POLLS; poll++) if (Atomics.load(this.#state, place) !== from) return true;
    return Atomics.wait(this.#state, place, from, milliseconds) !== "timed-out";
  }
}
