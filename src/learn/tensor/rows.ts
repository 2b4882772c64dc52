import { FLOAT_BYTES, requireShape, Tensor } from "./graph.js";

/** The same values, read row by row into rows of another length. */
export function reshape(x: Tensor, columns: number): Tensor {
  requireShape(x.size % columns === 0, `${x.size} values in rows of ${columns}`);
  const out = new Tensor(x.graph, x.size / columns, columns, x.address);
  return x.graph.record(out, [x], () => x.receive(out.gradient));
}

/** The rows at `indices`, which may repeat, as in an embedding look-up. An index of −1 gives zeros. */
export function selectRows(x: Tensor, indices: ArrayLike<number>): Tensor {
  const { graph, columns } = x;
  const count = indices.length;
  for (let i = 0; i < count; i++) requireShape(indices[i] >= -1 && indices[i] < x.rows, "a row out of range");
  const list = graph.integers(indices);
  const out = new Tensor(graph, count, columns);
  graph.run.gatherRows(count, columns, list, x.address, out.address);
  return graph.record(out, [x], () => graph.run.scatterRows(count, columns, list, out.gradient, x.gradient));
}

/** The mean row of each sequence, where x holds sequences of the given `lengths` end to end. */
export function meanRows(x: Tensor, lengths: readonly number[]): Tensor {
  const { graph, columns } = x;
  const rowBytes = columns * FLOAT_BYTES;
  const starts = sequenceStarts(x, lengths);
  const out = graph.tensor(lengths.length, columns);
  for (const [i, length] of lengths.entries()) {
    graph.run.addRowsInto(
      length,
      columns,
      1 / length,
      x.address + starts[i] * rowBytes,
      out.address + i * rowBytes,
    );
  }
  return graph.record(out, [x], () => {
    for (const [i, length] of lengths.entries()) {
      for (let row = starts[i]; row < starts[i] + length; row++) {
        graph.run.addInto(columns, 1 / length, out.gradient + i * rowBytes, x.gradient + row * rowBytes);
      }
    }
  });
}

/** The largest of each `group` successive rows, column by column. The row length is a multiple of 4. */
export function maxRows(x: Tensor, group: number): Tensor {
  const { graph, columns } = x;
  requireShape(x.rows % group === 0 && columns % 4 === 0, "the groups to pool");
  const out = new Tensor(graph, x.rows / group, columns);
  graph.run.maxRows(out.rows, group, columns, x.address, out.address);
  return graph.record(out, [x], () =>
    graph.run.maxRowsBackward(out.rows, group, columns, x.address, out.address, out.gradient, x.gradient),
  );
}

/** The first row of each sequence, where x holds sequences of the given `lengths` end to end. */
export function sequenceStarts(x: Tensor, lengths: readonly number[]): number[] {
  let next = 0;
  const starts = lengths.map((length) => {
    requireShape(length >= 1, "an empty sequence");
    next += length;
    return next - length;
  });
  requireShape(next === x.rows, `sequences of ${next} rows in all, in a tensor of ${x.rows}`);
  return starts;
}
