import type { Market } from "../../../data/market.js";

type Column = Float64Array | Int32Array;

/** A copy of the market whose columns lie in shared memory, so that handing it to a thread copies none of them. */
export function sharedMarket(market: Market): Market {
  const offsets = new Map<Column, number>();
  let bytes = 0;
  withColumns(market, (column) => {
    if (offsets.has(column)) return column;
    offsets.set(column, bytes);
    bytes += Math.ceil(column.byteLength / 8) * 8;
    return column;
  });
  const memory = new SharedArrayBuffer(bytes);
  return withColumns(market, (column) => {
    const Type = column instanceof Float64Array ? Float64Array : Int32Array;
    const shared = new Type(memory as ArrayBufferLike as ArrayBuffer, offsets.get(column), column.length);
    shared.set(column);
    return shared;
  }) as Market;
}

function withColumns(value: unknown, replace: (column: Column) => Column): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Float64Array || value instanceof Int32Array) return replace(value);
  if (Array.isArray(value)) return value.map((item) => withColumns(item, replace));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withColumns(item, replace)]));
}
