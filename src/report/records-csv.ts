import { type Cell, formatCsv } from "../data/csv.js";
import type { Parameters } from "../engine/strategy/strategy.js";
import type { OrderPlan } from "../research/orders/orders.js";
import { ORDER_TERMS, type PlannedPosition } from "../research/orders/planned.js";
import type { Rolling, Sweep, WalkForward } from "../research/search/results.js";
import { formatSide, infinityAsText } from "./format.js";

// The CSV files of searches and orders. On simulated data each has a last column that says so.

type Field = readonly [heading: string, cell: Cell];

/** A row for each portfolio in each window. */
export function windowsCsv({ windows, simulated }: Rolling): string {
  const records = windows.flatMap(({ name: range, from, to, portfolios }) =>
    portfolios.map(({ name, metrics }) => Object.entries({ range, from, to, portfolio: name, ...metrics })),
  );
  return recordsCsv(records, simulated);
}

export function runsCsv({ runs, simulated }: Sweep): string {
  const records = runs.map(({ parameters, metrics }) => [
    ...parameterFields(parameters, metrics),
    ...Object.entries(metrics),
  ]);
  return recordsCsv(records, simulated);
}

export function foldsCsv({ folds, simulated }: WalkForward): string {
  const prefixed = (prefix: string, values: object): Field[] =>
    Object.entries(values).map(([name, value]) => [`${prefix}.${name}`, value]);
  const records = folds.map(({ train, test, parameters, inSample, outOfSample }) => [
    ...prefixed("train", train),
    ...prefixed("test", test),
    ...parameterFields(parameters),
    ...prefixed("inSample", inSample),
    ...prefixed("outOfSample", outOfSample),
  ]);
  return recordsCsv(records, simulated);
}

/** A row for each order. The quantity of a sale is negative. Terms get columns only where some order has one. */
export function ordersCsv({
  date,
  orders,
  positions,
  simulated,
}: Pick<OrderPlan, "date" | "orders" | "simulated"> & {
  readonly positions: readonly PlannedPosition[];
}): string {
  const targets = new Map(positions.map(({ symbol, target }) => [symbol, target]));
  const hasTerms = orders.some((order) => ORDER_TERMS.some((term) => order[term] !== undefined));
  return markedCsv(
    [
      "date",
      "symbol",
      "side",
      "quantity",
      "price",
      "cost",
      "target",
      ...(hasTerms ? ["kind", ...ORDER_TERMS] : []),
    ],
    orders.map((order) => {
      const { symbol, quantity, price, cost, kind = "market" } = order;
      const terms = hasTerms ? [kind, ...ORDER_TERMS.map((term) => order[term])] : [];
      return [date, symbol, formatSide(quantity), quantity, price, cost, targets.get(symbol), ...terms];
    }),
    simulated,
  );
}

/** A parameter that has the name of a metric beside it, such as `alpha`, is headed `param.alpha`. */
function parameterFields(parameters: Parameters, metrics: object = {}): Field[] {
  return Object.entries(parameters).map(([name, value]) => [
    Object.hasOwn(metrics, name) ? `param.${name}` : name,
    infinityAsText(value),
  ]);
}

/** Each record has the same headings in the same order. */
function recordsCsv(records: readonly (readonly Field[])[], simulated: boolean): string {
  const rows = records.map((record) => record.map(([, cell]) => cell));
  return markedCsv(
    records[0].map(([heading]) => heading),
    rows,
    simulated,
  );
}

function markedCsv(header: readonly string[], rows: readonly Cell[][], simulated: boolean): string {
  if (!simulated) return formatCsv(header, rows);
  return formatCsv(
    [...header, "simulated"],
    rows.map((row) => [...row, true]),
  );
}
