// Single-precision kernels for src/learn/tensor. Addresses are in bytes; sizes and strides count floats.
export { adamStep, sumOfSquares } from "./adam";
export { attend, attendBackward } from "./attention";
export { addInto, dropoutMask, elu, gelu, multiply, sum } from "./elementwise";
export { gemm, gemmWorkspaceBytes, packOperand, useGemmWorkspace } from "./gemm";
export { layerNorm, layerNormBackward } from "./layer-norm";
export { lstmStep, lstmStepBackward } from "./lstm";
export { addRowsInto, copyRows, gatherRows, maxRows, maxRowsBackward, scatterRows } from "./rows";
