import { describe, expect, it } from "vitest";
import { FullCovariance } from "../../../src/math/covariance/full-covariance.js";
import { dot, fromRows, toRows } from "../../../src/math/linalg/matrix.js";
import { multiplyVector } from "../../../src/math/linalg/products.js";
import { Random } from "../../../src/math/random.js";
import { gap, randomCovariance } from "../../support/matrices.js";

const cholesky = (matrix) => new FullCovariance(matrix).factorise();

describe("cholesky", () => {
  it.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 30, 131])("solves a system of size %i", (n) => {
    const random = new Random("cholesky", n);
    const matrix = randomCovariance(random, n).toMatrix();
    const x = Float64Array.from({ length: n }, () => random.normal());
    const b = Float64Array.from(toRows(matrix), (row) => dot(row, x));
    const factor = cholesky(matrix);
    expect(gap(multiplyVector(matrix, x), b)).toBeLessThan(1e-13);
    expect(gap(factor.solve(b), x)).toBeLessThan(1e-10);
    const { data } = factor.solveLowerRows(fromRows([b]));
    expect(dot(data, data)).toBeCloseTo(dot(x, b), 10);
  });

  it("finds the dependent rows of singular, indefinite and undefined matrices", () => {
    expect(cholesky(randomCovariance(new Random(1), 9, 5).toMatrix()).dependentRows).toEqual([4, 5, 6, 7, 8]);
    expect(cholesky(fromRows([[-1]])).dependentRows).toEqual([0]);
    expect(cholesky(fromRows([[Number.NaN]])).dependentRows).toEqual([0]);
  });
});
