import { describe, expect, it } from "vitest";
import { blackLitterman } from "../../../src/math/black-litterman/black-litterman.js";
import { dot } from "../../../src/math/linalg/matrix.js";
import { maxSharpe, unconstrainedWeights } from "../../../src/math/optimise/mean-variance.js";
import { fixture } from "../../support/files.js";
import { gap } from "../../support/matrices.js";

const varianceOf = (weights, covariance) =>
  dot(
    weights,
    covariance.map((row) => dot(row, weights)),
  );

describe("He and Litterman (1999)", () => {
  const paper = fixture("he-litterman");
  const { delta: riskAversion, tau, volatilities, marketWeights } = paper;
  const covariance = paper.correlations.map((row, i) =>
    row.map((c, j) => c * volatilities[i] * volatilities[j]),
  );

  it("gives the equilibrium, and with no views holds the market ÷ (1 + τ)", () => {
    const { prior, posterior, posteriorCovariance } = blackLitterman({ covariance, marketWeights });
    const weights = unconstrainedWeights({ expectedReturns: posterior, covariance: posteriorCovariance });
    expect(gap(prior, paper.publishedEquilibriumReturns)).toBeLessThan(paper.equilibriumTolerance);
    expect(
      gap(
        weights.map((weight) => weight * (1 + tau)),
        marketWeights,
      ),
    ).toBeLessThan(1e-12);
  });

  it.each(paper.cases)("reproduces table $table", ({ P, Q, omegaMultiplier, published, tolerance }) => {
    const views = P.map((weights, k) => ({
      weights,
      expectedReturn: Q[k],
      variance: omegaMultiplier[k] * tau * varianceOf(weights, covariance),
    }));
    const { posterior, posteriorCovariance } = blackLitterman({
      covariance,
      marketWeights,
      riskAversion,
      tau,
      views,
    });
    const weights = unconstrainedWeights({
      expectedReturns: posterior,
      covariance: posteriorCovariance,
      riskAversion,
    });
    expect(gap(posterior, published.posteriorReturns)).toBeLessThan(tolerance.posteriorReturns);
    expect(gap(weights, published.weights)).toBeLessThan(tolerance.weights);
  });
});

describe("Idzorek (2005)", () => {
  const paper = fixture("idzorek");
  const { covariance, marketWeights, tau, deltaDerived: riskAversion, published } = paper;
  const tolerance = paper.toleranceWithDeltaDerived;
  function solve(confidences) {
    const views = paper.P.map((weights, k) => ({
      weights,
      expectedReturn: paper.Q[k],
      confidence: confidences[k],
    }));
    const { prior, posterior } = blackLitterman({ covariance, marketWeights, riskAversion, tau, views });
    return {
      prior,
      posterior,
      weights: unconstrainedWeights({ expectedReturns: posterior, covariance, riskAversion }),
    };
  }

  it("reproduces tables 1, 6 and 7", () => {
    const { prior, posterior, weights } = solve([0.5, 0.5, 0.5]);
    const certain = solve([1, 1, 1]).weights;
    const implied = [6, 1, 2].map((i) => (weights[i] - marketWeights[i]) / (certain[i] - marketWeights[i]));
    expect(gap(prior, published.equilibriumReturns_table1)).toBeLessThan(tolerance.returns);
    expect(gap(posterior, published.posteriorReturns_table6)).toBeLessThan(tolerance.returns);
    expect(gap(weights, published.weights_table6)).toBeLessThan(tolerance.weights);
    expect(gap(certain, published.weightsAtFullConfidence_table7)).toBeLessThan(tolerance.weights);
    expect(gap(implied, published.impliedConfidencePerView_table7)).toBeLessThan(tolerance.impliedConfidence);
  });

  it("takes the stated confidences", () => {
    const { posterior, weights } = solve(paper.statedConfidences);
    expect(gap(posterior, paper.recomputedNotPublished.posteriorReturns)).toBeLessThan(1e-6);
    expect(gap(weights, paper.recomputedNotPublished.weights)).toBeLessThan(1e-6);
  });
});

it("reproduces the five-stock study's returns and weights", () => {
  const { covariance, marketWeights, riskAversion, tau, views, published, tolerance } =
    fixture("five-stocks-study");
  const { prior, posterior } = blackLitterman({ covariance, marketWeights, riskAversion, tau, views });
  const weights = maxSharpe({ expectedReturns: posterior, covariance });
  expect(gap(prior, published.prior)).toBeLessThan(tolerance.returns);
  expect(gap(posterior, published.posterior)).toBeLessThan(tolerance.returns);
  expect(gap(weights, published.weights.blackLitterman)).toBeLessThan(tolerance.weights);
});

it("matches PyPortfolioOpt", () => {
  for (const { covariance, marketWeights, views, maxWeight, ...theirs } of fixture("optimiser").pypfopt) {
    const { posterior, posteriorCovariance } = blackLitterman({ covariance, marketWeights, views });
    expect(gap(posterior, theirs.posterior)).toBeLessThan(1e-13);
    expect(gap(posteriorCovariance, theirs.posteriorCovariance)).toBeLessThan(1e-13);
    expect(
      gap(maxSharpe({ expectedReturns: posterior, covariance, maxWeight }), theirs.weights),
    ).toBeLessThan(1e-7);
  }
});

describe("views", () => {
  const covariance = [
    [0.04, 0, 0],
    [0, 0.04, 0],
    [0, 0, 0.09],
  ];
  const marketWeights = [0.5, 0.3, 0.2];
  const posterior = (...views) => blackLitterman({ covariance, marketWeights, views }).posterior;
  const certain = (weights, expectedReturn, name = undefined) => ({
    weights,
    expectedReturn,
    confidence: 1,
    name,
  });

  it.each([
    [0, 0.05],
    [0.5, 0.075],
    [1, 0.1],
  ])("at confidence %d move a prior of 5%% to %d", (confidence, expected) => {
    expect(posterior({ weights: [1, 0, 0], expectedReturn: 0.1, confidence })[0]).toBeCloseTo(expected, 14);
  });

  it("may be certain and redundant, and then outrank an uncertain one", () => {
    const doubt = { weights: [1, 0, 0], expectedReturn: 0.5, confidence: 0.9 };
    const returns = posterior(
      doubt,
      certain([1, 0, 0], 0.1),
      certain([0, 1, 0], 0.07),
      certain([1, -1, 0], 0.03),
    );
    expect(gap(returns, [0.1, 0.07, 0.045])).toBeLessThan(1e-14);
  });

  it("are refused by name or number if certain and contradictory", () => {
    const views = [certain([1, 0, 0], 0.1), certain([0, 0, 1], 0), certain([0, 1, 0], 0.07)];
    expect(() => posterior(...views, certain([1, -1, 0], 0.05, "the pair"))).toThrow(
      "Certain views contradict each other: view 1; view 3; the pair.",
    );
  });

  it.each([
    [{ weights: [1, 0], expectedReturn: 0.1, confidence: 0.5 }, /view 1: 2 given, but the covariance has 3/],
    [{ weights: [1, 0, 0], expectedReturn: 0.1 }, /either a variance or a confidence/],
    [{ weights: [1, 0, 0], expectedReturn: 0.1, confidence: 50 }, /confidence is 50/],
    [{ weights: [1, 0, 0], expectedReturn: Number.NaN, variance: 1 }, /expectedReturn is NaN/],
    [{ weights: [0, 0, 0], expectedReturn: 0.1, confidence: 0.5 }, /no variance.*view 1/],
  ])("are checked: %j", (view, message) => {
    expect(() => posterior(view)).toThrow(message);
  });
});
