// Single-precision kernels for src/learn/tensor. Addresses are in bytes; sizes and strides count floats.
export { adamStep, sumOfSquares } from "./tensor/adam";
export { attend, attendBackward } from "./tensor/attention";
export { addInto, dropoutMask, elu, gelu, multiply, sum } from "./tensor/elementwise";
export { gemm, gemmWorkspaceBytes, useGemmWorkspace } from "./tensor/gemm";
export { layerNorm, layerNormBackward } from "./tensor/layer-norm";
export { lstmStep, lstmStepBackward } from "./tensor/lstm";
export { addRowsInto, copyRows, gatherRows, maxRows, maxRowsBackward, scatterRows } from "./tensor/rows";
