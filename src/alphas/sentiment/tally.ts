/** The count, mean and spread of some scores. */
export class Tally {
  count = 0;
  #sum = 0;
  #squares = 0;

  add(score: number): void {
    this.count++;
    this.#sum += score;
    this.#squares += score * score;
  }

  merge(other: Tally): void {
    this.count += other.count;
    this.#sum += other.#sum;
    this.#squares += other.#squares;
  }

  get mean(): number {
    return this.#sum / this.count;
  }

  /** Σ (score − mean)². */
  get scatter(): number {
    return Math.max(this.#squares - this.#sum * this.mean, 0);
  }
}

/** Adds a score to the tally of its bar or month. */
export function tallyUnder(tallies: Map<number, Tally>, key: number, score: number): void {
  const tally = tallies.get(key) ?? new Tally();
  tally.add(score);
  tallies.set(key, tally);
}

/** The tallies of the `bars` bars that end with `last`, as one. */
export function tallyOver(byBar: ReadonlyMap<number, Tally>, last: number, bars: number): Tally {
  const total = new Tally();
  byBar.forEach((tally, bar) => {
    if (bar > last - bars && bar <= last) total.merge(tally);
  });
  return total;
}

/** Drops the tallies up to a bar, from a map that was filled in order. */
export function forgetUpTo(byBar: Map<number, Tally>, last: number): void {
  for (const bar of byBar.keys()) {
    if (bar > last) return;
    byBar.delete(bar);
  }
}
