// Double-precision linear algebra.
export { factorise, packLower, solveLower, solveUpper, trianglePanel } from "./cholesky";
export { gram, gramScratch } from "./gram";
export { addSandwich, combineRows } from "./sparse";
export { centre, multiply, multiplyTransposed, scale, sumOfSquares } from "./vectors";
