/** Writes the transpose of each `rows` × `columns` matrix of `from`, where they lie end to end, and returns `to`. */
export function transposeEach(
  from: Float32Array,
  rows: number,
  columns: number,
  to: Float32Array = new Float32Array(from.length),
): Float32Array {
  for (let start = 0, next = 0; start < from.length; start += rows * columns) {
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) to[next++] = from[start + row * columns + column];
    }
  }
  return to;
}
