// Double-precision linear algebra.
export { factorise, packLower, solveLower, solveUpper, trianglePanel } from "./cholesky";
export { gram, gramScratch } from "./gram";
export { product, productScratch } from "./product";
export { addSandwich, combineRows } from "./sparse";
export {
  centre,
  multiply,
  multiplyTransposed,
  scale,
  standardise,
  sumOfSquares,
  toDistances,
} from "./vectors";
