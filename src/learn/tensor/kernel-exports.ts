/** The exports of `kernels/tensor.kernel.ts`, whose files describe the arguments. */
export interface TensorKernels extends Record<Procedure, (...values: number[]) => void> {
  gemmWorkspaceBytes(): number;
  sumOfSquares(size: number, address: number): number;
}

type Procedure =
  | "adamStep"
  | "addInto"
  | "addRowsInto"
  | "attend"
  | "attendBackward"
  | "copyRows"
  | "dropoutMask"
  | "elu"
  | "gatherRows"
  | "gelu"
  | "gemm"
  | "layerNorm"
  | "layerNormBackward"
  | "lstmStep"
  | "lstmStepBackward"
  | "maxRows"
  | "maxRowsBackward"
  | "multiply"
  | "packOperand"
  | "scatterRows"
  | "sum"
  | "useGemmWorkspace";
