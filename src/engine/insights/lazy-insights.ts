import type { IssuedInsight } from "./insight.js";
import {
  InsightBatch,
  type InsightColumns,
  listInsights,
  writeNumbers,
  writeVersus,
} from "./insight-batch.js";

interface HasInsights {
  readonly insights: readonly IssuedInsight[];
}

const source = Symbol("insights");

interface Source {
  readonly batches: readonly InsightBatch[];
  objects?: readonly IssuedInsight[];
}

const INSIGHTS: PropertyDescriptor & ThisType<{ [source]: Source }> = {
  enumerable: true,
  configurable: true,
  get(): readonly IssuedInsight[] {
    this[source].objects ??= listInsights(this[source].batches);
    return this[source].objects;
  },
  set(objects: readonly IssuedInsight[]): void {
    this[source].objects = objects;
  },
};

/** Gives a context its `insights`, which are built when they are first read. */
export function withInsights<Context extends object>(
  context: Context,
  batches: readonly InsightBatch[],
): Context & HasInsights {
  if (batches.length === 0) return Object.assign(context, { insights: [] });
  Object.defineProperty(context, source, { value: { batches } });
  return Object.defineProperty(context, "insights", INSIGHTS) as Context & HasInsights;
}

/** A context's insights as columns. A model that wraps another may have read and changed them, and then those count. */
export function readBatches(context: HasInsights & { [source]?: Source }): readonly InsightBatch[] {
  const own = Object.hasOwn(context, source) ? context[source] : undefined;
  if (own && !own.objects) return own.batches;
  const { insights } = context;
  if (insights.length === 0) return [];
  const symbols: string[] = [];
  const columns: InsightColumns = { ids: new Int32Array(insights.length) };
  insights.forEach((insight, row) => {
    columns.ids[row] = symbols.push(insight.symbol) - 1;
    if (insight.versus !== undefined) writeVersus(columns, row, symbols.push(insight.versus) - 1);
    writeNumbers(columns, row, insight);
  });
  return [
    new InsightBatch({ ...insights[0], symbols, index: 0, updateBars: 1 }, columns, undefined, insights),
  ];
}
