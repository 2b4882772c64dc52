/** A dense matrix, stored row by row: the entry at (i, j) is `data[i * columns + j]`. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly data: Float64Array;
}

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, data: new Float64Array(rows * columns) };
}

export function identity(size: number): Matrix {
  const matrix = zeros(size, size);
  for (let i = 0; i < size; i++) matrix.data[i * size + i] = 1;
  return matrix;
}

export function fromRows(rows: readonly ArrayLike<number>[]): Matrix {
  const matrix = zeros(rows.length, rows[0]?.length ?? 0);
  for (let i = 0; i < rows.length; i++) matrix.data.set(rows[i], i * matrix.columns);
  return matrix;
}

/** A view of one row. */
export function row({ columns, data }: Matrix, index: number): Float64Array {
  return data.subarray(index * columns, (index + 1) * columns);
}

/** As a plain array, several times faster than `Array.from`. */
export function toArray(values: Float64Array): number[] {
  const plain = new Array<number>(values.length).fill(Number.NaN);
  for (let i = 0; i < values.length; i++) plain[i] = values[i];
  return plain;
}

export function toRows(matrix: Matrix): number[][] {
  return Array.from({ length: matrix.rows }, (_, index) => toArray(row(matrix, index)));
}

export function transpose({ rows, columns, data }: Matrix): Matrix {
  const result = zeros(columns, rows);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) result.data[j * rows + i] = data[i * columns + j];
  }
  return result;
}

/** diag(scales) × the matrix. */
export function scaleRows({ rows, columns, data }: Matrix, scales: Float64Array): Matrix {
  const result = zeros(rows, columns);
  for (let i = 0; i < rows; i++) {
    for (let at = i * columns; at < (i + 1) * columns; at++) result.data[at] = data[at] * scales[i];
  }
  return result;
}

/** Adds `times` × `other` to a matrix of the same shape, and returns it. */
export function addMultiple(matrix: Matrix, times: number, other: Matrix): Matrix {
  for (let i = 0; i < matrix.data.length; i++) matrix.data[i] += times * other.data[i];
  return matrix;
}

export function dot(x: ArrayLike<number>, y: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += x[i] * y[i];
  return total;
}
