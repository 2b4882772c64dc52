// Shared by Node, which packs each symbol's records, and by the page, which unpacks those of the symbol that is opened.

/** Finite numbers as the differences between them, in units of 10^−digits. These are short, and deflate well. */
export type Column = readonly [digits: number, ...differences: number[]];

export function toColumn(values: readonly number[], digits: number): Column {
  const scale = 10 ** digits;
  const column: [number, ...number[]] = [digits];
  let previous = 0;
  for (const value of values) {
    const units = Math.round(value * scale);
    column.push(units - previous);
    previous = units;
  }
  return column;
}

export function fromColumn([digits, ...differences]: Column): number[] {
  let units = 0;
  return differences.map((difference) => {
    units += difference;
    return units / 10 ** digits;
  });
}

/** What the page knows of one symbol. */
export interface SymbolRecord {
  readonly days: Column;
  /** Natural logarithms, so that a price that has grown a thousandfold is as exact at both ends. */
  readonly logPrices: Column;
  readonly weights: Column;
  readonly profits: Column;
  /** The latest of `tradeCount`, oldest first. */
  readonly trades: Readonly<Record<"days" | "quantities" | "prices" | "fees", Column>>;
  readonly tradeCount: number;
  readonly views: readonly {
    readonly name: string;
    readonly colour: number;
    readonly kind: "score" | "expectedReturn";
    readonly days: Column;
    readonly values: Column;
  }[];
  readonly viewCount: number;
}
