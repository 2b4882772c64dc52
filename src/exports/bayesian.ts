export { BayesRuleAlpha, type BayesRuleOptions } from "../alphas/bayes-rule.js";
export {
  BayesianRegressionAlpha,
  type BayesianRegressionOptions,
} from "../alphas/bayesian-regression/alpha.js";
export type { CustomFactor, Factor } from "../alphas/bayesian-regression/factors.js";
export { HmmRegimeAlpha } from "../alphas/hmm-regime/alpha.js";
export type { HmmRegimeOptions } from "../alphas/hmm-regime/options.js";
export { GaussianNaiveBayesAlpha, type GaussianNaiveBayesOptions } from "../alphas/naive-bayes/alpha.js";
export type { SeriesInput } from "../alphas/series-input.js";
export { bayesRule } from "../learn/bayes-rule.js";
export { jarqueBera, ljungBox } from "../learn/sample-tests.js";
