import { InputError } from "../../core/errors.js";
import { FullCovariance } from "../../math/covariance/full-covariance.js";
import { zeros } from "../../math/linalg/matrix.js";
import { clamp } from "../../math/statistics.js";
import { describeView, type InsightView, NO_LEG } from "./view.js";

/** Annual returns closer than this agree. */
const AGREEMENT = 1e-9;
/** Bounds the ratio of two views' precisions in the least-squares fit, to keep it well conditioned. */
const LARGEST_ODDS = 1e6;

/**
 * One alpha's views, without those that the others imply. Think of symbols as nodes and views as edges, an
 * absolute view joining its symbol to cash: the views kept form a spanning forest, with certain views taken
 * first, then absolute ones, then the more confident. A redundant view that agrees changes nothing. One that
 * disagrees moves the kept views to their weighted least-squares compromise, without adding to their certainty.
 * With `certaintyBinds`, views of confidence 1 never move, and are refused if they contradict each other.
 */
export function independentViews(
  views: readonly InsightView[],
  symbols: number,
  certaintyBinds: boolean,
): readonly InsightView[] {
  if (views.every(({ short }) => short === NO_LEG)) return views;
  const isCertain = (view: InsightView): boolean => certaintyBinds && view.confidence === 1;
  const rank = (view: InsightView): number =>
    (isCertain(view) ? 4 : 0) + (view.short === NO_LEG ? 2 : 0) + view.confidence;
  const forest = new Forest(symbols);
  const kept: InsightView[] = [];
  const disagreeing: InsightView[] = [];
  for (const view of views.toSorted((a, b) => rank(b) - rank(a))) {
    if (forest.join(view)) kept.push(view);
    else if (Math.abs(forest.residual(view)) > AGREEMENT) {
      if (isCertain(view))
        throw contradiction(
          view,
          kept.filter((other) => forest.connects(other, view)),
        );
      disagreeing.push(view);
    }
  }
  if (disagreeing.length === 0) return kept;
  const moves = forest.compromise(views);
  return kept.map((view) =>
    isCertain(view)
      ? view
      : { ...view, surprise: view.surprise + moves[view.long + 1] - moves[view.short + 1] },
  );
}

function contradiction(view: InsightView, others: readonly InsightView[]): InputError {
  return new InputError(
    `Views with confidence 1 contradict each other: ${describeView(view)} cannot hold together with ` +
      `${others.map(describeView).join(" and ")}. Change one, or lower its confidence.`,
  );
}

/** Node 0 is cash and node i + 1 is symbol i. Each has a surprise, measured from the first node of its tree. */
class Forest {
  readonly #trees: Int32Array;
  readonly #surprises: Float64Array;

  constructor(symbols: number) {
    this.#trees = new Int32Array(symbols + 1).map((_, node) => node);
    this.#surprises = new Float64Array(symbols + 1);
  }

  connects(a: InsightView, b: InsightView): boolean {
    return this.#trees[a.long + 1] === this.#trees[b.long + 1];
  }

  /** How far the view is from what the forest implies. */
  residual({ long, short, surprise }: InsightView): number {
    return surprise - (this.#surprises[long + 1] - this.#surprises[short + 1]);
  }

  /** Adds the view as an edge, unless its legs are connected already. */
  join(view: InsightView): boolean {
    const longTree = this.#trees[view.long + 1];
    const shortTree = this.#trees[view.short + 1];
    if (longTree === shortTree) return false;
    const move = longTree > shortTree ? this.residual(view) : -this.residual(view);
    for (let node = 0; node < this.#trees.length; node++) {
      if (this.#trees[node] !== Math.max(longTree, shortTree)) continue;
      this.#trees[node] = Math.min(longTree, shortTree);
      this.#surprises[node] += move;
    }
    return true;
  }

  /** The move of each node that minimises the views' squared residuals, weighted by their stated precision. */
  compromise(views: readonly InsightView[]): Float64Array {
    const size = this.#trees.length;
    const laplacian = zeros(size, size);
    const pulls = new Float64Array(size);
    const isFree = (node: number): boolean => this.#trees[node] !== node;
    for (const view of views) {
      const odds = view.confidence / (1 - view.confidence);
      const precision = clamp(odds, 1 / Math.sqrt(LARGEST_ODDS), LARGEST_ODDS) / view.variance;
      const ends = [
        { node: view.long + 1, sign: 1 },
        { node: view.short + 1, sign: -1 },
      ].filter(({ node }) => isFree(node));
      for (const { node, sign } of ends) {
        pulls[node] += sign * precision * this.residual(view);
        for (const other of ends) laplacian.data[node * size + other.node] += sign * other.sign * precision;
      }
    }
    for (let node = 0; node < size; node++) if (!isFree(node)) laplacian.data[node * size + node] = 1;
    const factor = new FullCovariance(laplacian).factorise();
    if (factor.dependentRows.length > 0)
      throw new InputError(
        `The views of ${views[0].insight.alpha} differ too much in certainty to reconcile.`,
      );
    return factor.solve(pulls);
  }
}
