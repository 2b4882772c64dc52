import type { Position } from "./position.js";
import type { Targets } from "./stages.js";

let sheets = 0;

/** Targets, written on an account's positions until its next sheet. Each symbol is then looked up only once. */
export class TargetSheet {
  /** Those with a target, in the order in which they were named. */
  readonly positions: Position[] = [];
  readonly #given: Targets;

  /** Each of the `holdings` that the targets leave out gets a zero. */
  constructor(targets: Targets, holdings: readonly Position[], find: (symbol: string) => Position) {
    const sheet = ++sheets;
    const add = (position: Position, weight: number): void => {
      position.target = weight;
      position.sheet = sheet;
      this.positions.push(position);
    };
    this.#given = targets;
    const weights = targets.values();
    for (const symbol of targets.keys()) add(find(symbol), weights.next().value as number);
    for (let i = 0; i < holdings.length; i++) if (holdings[i].sheet !== sheet) add(holdings[i], 0);
  }

  /** With those zeros, for a stage. */
  toMap(): Targets {
    if (this.positions.length === this.#given.size) return this.#given;
    const targets = new Map<string, number>();
    for (const { symbol, target } of this.positions) targets.set(symbol, target);
    return targets;
  }
}
