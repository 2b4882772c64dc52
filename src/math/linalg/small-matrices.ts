import { createRequire } from "node:module";

/** The ml-matrix package, which is loaded when first needed because most runs never use it. */
export function smallMatrices(): typeof import("ml-matrix") {
  return createRequire(import.meta.url)("ml-matrix");
}
