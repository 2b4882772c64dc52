import type { Position } from "./position.js";
import type { Targets } from "./stages.js";

/** One day's targets, written on the positions. They become a Map again only for a stage that asks for one. */
export class TargetSheet {
  /** In the order in which they were first named. */
  readonly positions: Position[] = [];
  readonly #index: number;
  readonly #find: (symbol: string) => Position;
  #targets: Targets | undefined;

  /** `index` is the day's in the calendar. An account has one sheet a day. */
  constructor(index: number, find: (symbol: string) => Position) {
    this.#index = index;
    this.#find = find;
  }

  /** Adds these, or replaces the targets that their symbols had. */
  set(targets: Targets): void {
    if (targets.size === 0) return;
    const isFirst = this.positions.length === 0;
    const weights = targets.values();
    for (const symbol of targets.keys()) this.#set(this.#find(symbol), weights.next().value as number);
    this.#targets = isFirst ? targets : undefined;
  }

  /** Gives a zero to each of these that has no target. */
  exit(positions: readonly Position[]): void {
    for (let i = 0; i < positions.length; i++) {
      if (positions[i].targetIndex === this.#index) continue;
      this.#set(positions[i], 0);
      this.#targets = undefined;
    }
  }

  get targets(): Targets {
    if (this.#targets) return this.#targets;
    const targets = new Map<string, number>();
    for (const { symbol, target } of this.positions) targets.set(symbol, target);
    this.#targets = targets;
    return targets;
  }

  #set(position: Position, weight: number): void {
    if (position.targetIndex !== this.#index) this.positions.push(position);
    position.targetIndex = this.#index;
    position.target = weight;
  }
}
