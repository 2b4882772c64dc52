export {
  type BlackLittermanInput,
  type BlackLittermanResult,
  blackLitterman,
  type View,
} from "../math/black-litterman.js";
export type { CovarianceMethod } from "../math/covariance.js";
export {
  type CovarianceInput,
  covarianceOf,
  type MaxSharpeInput,
  maxSharpe,
  type UnconstrainedInput,
  unconstrainedWeights,
} from "../math/mean-variance.js";
export type { AllocationOptions } from "../portfolio/allocator.js";
export { Markowitz, type MarkowitzOptions } from "../portfolio/markowitz.js";
