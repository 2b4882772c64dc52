import { expect, it } from "vitest";
import { dot, toRows, transpose } from "../../../src/math/linalg/matrix.js";
import { multiplyTransposed, multiplyVector, rowProducts } from "../../../src/math/linalg/products.js";
import { withLinalg } from "../../../src/math/linalg/workspace.js";
import { Random } from "../../../src/math/random.js";
import { gap } from "../../support/matrices.js";

const random = new Random("products");
const draw = (rows, columns) => ({
  rows,
  columns,
  data: Float64Array.from({ length: rows * columns }, () => random.normal()),
});
const byDefinition = (x, y) =>
  toRows(x).flatMap((row) => toRows(transpose(y)).map((column) => dot(row, column)));

it.each([
  [1, 1, 1],
  [3, 2, 5],
  [8, 12, 4],
  [9, 33, 7],
  [70, 65, 20],
])("multiplies %i × %i by %i columns, whatever is left over from the tiles", (rows, length, columns) => {
  const [x, y] = [draw(rows, length), draw(length, columns)];
  for (const transposed of [false, true]) {
    const { data } = withLinalg((kernels) => {
      const placed = kernels.placeMatrix(transposed ? transpose(x) : x);
      return kernels.copyOutMatrix(kernels.product(placed, kernels.placeMatrix(y), transposed));
    });
    expect(gap(data, byDefinition(x, y))).toBeLessThan(1e-12);
  }
  expect(gap(rowProducts(x).data, byDefinition(x, transpose(x)))).toBeLessThan(1e-12);

  const vector = draw(length, 1);
  vector.data.fill(0, 5, 7);
  expect(gap(multiplyVector(x, vector.data), byDefinition(x, vector))).toBeLessThan(1e-12);
  expect(gap(multiplyTransposed(transpose(x), vector.data), byDefinition(x, vector))).toBeLessThan(1e-12);
});
