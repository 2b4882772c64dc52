import { append } from "../../core/lists.js";
import type { IssuedInsight } from "../../engine/insights/insight.js";
import type { PortfolioSetting } from "../../engine/strategy/stages.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import type { Covariance } from "../../math/covariance/covariance.js";
import { dot } from "../../math/linalg/matrix.js";
import { newVector } from "../../math/linalg/vector.js";
import { JointSay } from "../calibration/joint-weights.js";
import { AlphaRisk, modelMarketVariance } from "./alpha-risk.js";

/** The risk model's variance of the market portfolio, and the logarithm of what each alpha multiplies it by. */
export interface MarketRisk {
  readonly modelVariance: number;
  readonly alphas: ReadonlyMap<string, { readonly say: number; readonly change: number }>;
}

/** Keeps the alphas' records as forecasters of risk, and blends their forecasts with the risk model's. */
export class RiskViews {
  readonly #alphas = new Map<string, AlphaRisk>();
  readonly #onSymbols = new JointSay();
  readonly #onMarket = new JointSay();

  advance(setting: PortfolioSetting): void {
    for (const alpha of setting.alphas) {
      if (alpha.trust !== 0 && !this.#alphas.has(alpha.name))
        this.#alphas.set(alpha.name, new AlphaRisk(alpha));
    }
    for (const alpha of this.#alphas.values()) alpha.advance(setting);
  }

  recordInsights(
    insights: readonly IssuedInsight[],
    equilibrium: Equilibrium,
    setting: PortfolioSetting,
  ): void {
    const groups = new Map<string, IssuedInsight[]>();
    for (const insight of insights)
      if (insight.stdev && insight.versus === undefined) append(groups, insight.alpha, insight);
    for (const [name, own] of groups) this.#alphas.get(name)?.addInsights(own, equilibrium, setting);
  }

  recordMarket(equilibrium: Equilibrium, setting: PortfolioSetting): void {
    const model = modelMarketVariance(equilibrium, setting);
    for (const alpha of this.#alphas.values()) alpha.addMarket(model, equilibrium, setting);
  }

  /** The covariance with each variance moved by the alphas, and their say in that. */
  blendCovariance(
    equilibrium: Equilibrium,
    setting: PortfolioSetting,
  ): { covariance: Covariance; says: Map<string, number> } {
    const alphas = [...this.#alphas.values()];
    const earned = alphas.map(({ symbols }) => symbols.say);
    if (!earned.some(Boolean)) return { covariance: equilibrium.covariance, says: new Map() };
    const news = alphas.map((alpha) => alpha.symbolNews(equilibrium, setting));
    const says = this.#onSymbols.share(earned, (a, b) => dot(news[a], news[b]));
    const scales = newVector(equilibrium.symbols.length).map((_, i) =>
      Math.exp(says.reduce((change, say, a) => change + say * news[a][i], 0) / 2),
    );
    return {
      covariance: equilibrium.covariance.scaled(scales),
      says: new Map([...this.#alphas.keys()].map((name, a) => [name, says[a]])),
    };
  }

  forecastMarket(equilibrium: Equilibrium, setting: PortfolioSetting): MarketRisk {
    const modelVariance = modelMarketVariance(equilibrium, setting);
    const alphas = [...this.#alphas.values()];
    const news = alphas.map((alpha) => alpha.marketNews(modelVariance, equilibrium, setting));
    const says = this.#onMarket.share(
      alphas.map(({ market }) => market.say),
      (a, b) => news[a] * news[b],
    );
    const entries = [...this.#alphas.keys()].map(
      (name, a) => [name, { say: says[a], change: says[a] * news[a] }] as const,
    );
    return { modelVariance, alphas: new Map(entries) };
  }
}
