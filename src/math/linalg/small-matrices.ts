import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** The ml-matrix package, which is loaded when first needed because most runs never use it. */
export function smallMatrices(): typeof import("ml-matrix") {
  return require("ml-matrix");
}
