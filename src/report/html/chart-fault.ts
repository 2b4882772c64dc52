import * as z from "zod";
import type { Chart } from "../../core/chart.js";

const DATE = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/;

const numbers = z.custom<ArrayLike<number>>(
  (value) => Array.isArray(value) || value instanceof Float64Array,
  "must be an array of numbers",
);
const names = z.array(z.string());
const line = z.object({ name: z.string(), values: numbers });
const dates = z.custom<string[]>(
  (value) => Array.isArray(value) && value.every((date, i) => DATE.test(date) && !(date < value[i - 1])),
  "must be YYYY-MM-DD, oldest first",
);

function kind<Kind extends Chart["kind"], Shape extends z.ZodRawShape>(
  name: Kind,
  shape: Shape,
): z.ZodObject<Shape & { kind: z.ZodLiteral<Kind> }> {
  return z.object({ ...shape, kind: z.literal(name) });
}

function allAsLong(lines: readonly { values: ArrayLike<number> }[], length: number): boolean {
  return lines.every(({ values }) => values.length === length);
}

const schema = z.discriminatedUnion("kind", [
  kind("lines", { dates, lines: z.array(line) }).refine(
    (chart) => allAsLong(chart.lines, chart.dates.length),
    "each line needs a value for each date",
  ),
  kind("regimes", { dates, price: line, states: z.array(line) }).refine(
    (chart) => allAsLong([chart.price, ...chart.states], chart.dates.length),
    "the price and each state need a value for each date",
  ),
  kind("fan", { quantiles: z.array(line) }).refine(
    ({ quantiles }) => quantiles.length % 2 === 1 && allAsLong(quantiles, quantiles[0].values.length),
    "it needs an odd number of quantiles, all of one length",
  ),
  kind("bars", { labels: names, values: numbers }).refine(
    ({ labels, values }) => labels.length === values.length,
    "it needs a value for each label",
  ),
  kind("histogram", { edges: numbers, counts: numbers }).refine(
    ({ edges, counts }) => edges.length === counts.length + 1 && Array.from(edges).every(Number.isFinite),
    "it needs one more edge than there are counts, all finite",
  ),
  kind("heat-map", { rows: names, columns: names, values: z.array(numbers) }).refine(
    ({ rows, columns, values }) =>
      values.length === rows.length && values.every((row) => row.length === columns.length),
    "it needs a value for each row and column",
  ),
]);

/** Why a user's chart cannot be drawn, if it cannot. */
export function chartFault(chart: Chart): string | undefined {
  const issue = schema.safeParse(chart).error?.issues[0];
  return issue && [issue.path.join("."), issue.message].filter(Boolean).join(": ");
}
