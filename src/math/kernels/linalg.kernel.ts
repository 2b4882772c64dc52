// Double-precision linear algebra.
export { factorise, packLower, solveLower, solveUpper, trianglePanel } from "./linalg/cholesky";
export { gram, gramScratch } from "./linalg/gram";
export { addSandwich, combineRows } from "./linalg/sparse";
export { centre, multiply, multiplyTransposed, scale, sumOfSquares } from "./linalg/vectors";
