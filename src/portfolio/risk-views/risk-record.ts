import { normalCdf } from "../../math/normal.js";
import { clamp } from "../../math/statistics.js";
import { earnedSay } from "../calibration/calibration.js";
import { fade } from "../calibration/fade.js";

/** Before any record, the probability that an alpha knows more about risk than the risk model does. */
const PRIOR_PROBABILITY = 0.25;
/** If it does, its slope is half-normal with this scale. */
const SLOPE_SCALE = 0.5;
/** No news or outcome counts as more than this, in logarithms. */
const FARTHEST = 4;

/** A forecast of one symbol's or portfolio's variance, beside the risk model's. */
export interface RiskForecast {
  readonly stated: number;
  readonly model: number;
}

/** A straight line through points whose weights fade. */
class RunningLine {
  readonly sums = { weight: 0, x: 0, y: 0, xx: 0, xy: 0 };

  add(x: number, y: number, weight: number): void {
    const { sums } = this;
    sums.weight += weight;
    sums.x += weight * x;
    sums.y += weight * y;
    sums.xx += weight * x * x;
    sums.xy += weight * x * y;
  }

  residual(x: number, y: number): number {
    const { sums } = this;
    if (sums.weight === 0) return 0;
    const [xMean, yMean] = [sums.x / sums.weight, sums.y / sums.weight];
    const slope = (sums.xy - xMean * sums.y) / (sums.xx - xMean * sums.x + 1e-6);
    return y - yMean - slope * (x - xMean);
  }
}

const clampLogarithm = (logarithm: number): number => clamp(logarithm, -FARTHEST, FARTHEST);

/**
 * Whether an alpha's forecasts of variance add anything to the risk model's. In logarithms, both the forecast and the
 * outcome are first freed of what the risk model's own figure explains. What is left of the forecast is its news, and
 * the slope of the outcome on that news is what the alpha can earn. A constant bias therefore does not matter.
 */
export class RiskRecord {
  readonly #forecasts = new RunningLine();
  readonly #outcomes = new RunningLine();
  /** Each set of forecasts is one observation, because the variances of different symbols move together. */
  readonly #evidence = { products: 0, squaredProducts: 0, squaredNews: 0 };

  /** From 0 to 1: the power to which its news is raised. */
  get say(): number {
    const { products, squaredProducts, squaredNews } = this.#evidence;
    if (!(products > 0)) return 0;
    const information = squaredNews ** 2 / squaredProducts;
    const variance = 1 / (information + 1 / SLOPE_SCALE ** 2);
    const slope = (variance * information * products) / squaredNews;
    const z = slope / Math.sqrt(variance);
    const bayesFactor = ((2 * Math.sqrt(variance)) / SLOPE_SCALE) * Math.exp((z * z) / 2) * normalCdf(z);
    const probability = 1 / (1 + (1 - PRIOR_PROBABILITY) / (PRIOR_PROBABILITY * bayesFactor));
    return earnedSay(probability) * Math.min(slope, 1);
  }

  /** The logarithm of how far a forecast is above what this alpha usually says beside such a figure of the model's. */
  findNews({ stated, model }: RiskForecast): number {
    return clampLogarithm(this.#forecasts.residual(Math.log(model), Math.log(stated / model)));
  }

  /** Takes in one day's forecasts, and returns their news. */
  add(forecasts: readonly RiskForecast[]): number[] {
    for (const { stated, model } of forecasts)
      this.#forecasts.add(Math.log(model), Math.log(stated / model), 1 / forecasts.length);
    return forecasts.map((forecast) => this.findNews(forecast));
  }

  /** `weight` is below 1 for forecasts whose horizon overlaps that of the ones before. */
  score(
    forecasts: readonly RiskForecast[],
    news: readonly number[],
    realised: readonly number[],
    weight: number,
  ): void {
    const known = [...realised.keys()].filter((k) => !Number.isNaN(realised[k]));
    const point = (k: number): [number, number] => [
      Math.log(forecasts[k].model),
      clampLogarithm(Math.log(realised[k] / forecasts[k].model)),
    ];
    for (const k of known) this.#outcomes.add(...point(k), 1 / known.length);
    let [product, square] = [0, 0];
    for (const k of known) {
      product += (news[k] * this.#outcomes.residual(...point(k))) / known.length;
      square += news[k] ** 2 / known.length;
    }
    this.#evidence.products += weight * product;
    this.#evidence.squaredProducts += weight * product ** 2;
    this.#evidence.squaredNews += weight * square;
  }

  fade(kept: number): void {
    for (const sums of [this.#forecasts.sums, this.#outcomes.sums, this.#evidence]) fade(sums, kept);
  }
}
