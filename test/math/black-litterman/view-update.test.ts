import { describe, expect, it } from "vitest";
import { ViewUpdate } from "../../../src/math/black-litterman/view-update.js";
import { estimateCovariance } from "../../../src/math/covariance/estimate-covariance.js";
import { FullCovariance } from "../../../src/math/covariance/full-covariance.js";
import { fromRows } from "../../../src/math/linalg/matrix.js";
import { Random } from "../../../src/math/random.js";
import { factorReturns, gap } from "../../support/matrices.js";

describe("hundreds of views on a covariance in factor form", () => {
  const random = new Random("sources");
  const prior = estimateCovariance(factorReturns(random, 210, 40), { scale: 252 });
  const viewsWith = (error) =>
    Array.from({ length: 207 }, (_, i) => [
      { name: "absolute", assets: [i], weights: [1], error: error() },
      { name: "against one", assets: [i, 209], weights: [1, -1], error: error() },
    ]).flat();

  it.each([
    ["faint", () => 200],
    ["strong", () => 0.05],
    ["uneven", () => 0.05 / random.uniform() ** 2],
  ])("give the shift of the full matrix, when %s", (_, error) => {
    const views = viewsWith(error);
    const surprises = Float64Array.from(views, () => 0.05 * random.normal());
    const [inFull, byFactors] = [new FullCovariance(prior.toMatrix()), prior].map(
      (covariance) => new ViewUpdate(covariance, views).shifts([surprises])[0],
    );
    expect(gap(byFactors, inFull)).toBeLessThan(1e-9);
  });

  it("meet one that is certain", () => {
    const views = viewsWith(() => 1).with(30, { name: "sure", assets: [10], weights: [1], error: 0 });
    const surprises = Float64Array.from(views, () => 0.05 * random.normal());
    expect(new ViewUpdate(prior, views).shifts([surprises])[0][10]).toBeCloseTo(surprises[30], 10);
  });
});

it("splits the shift of certain views that repeat each other, and refuses them only if their sum disagrees", () => {
  const views = ["a", "b"].map((name) => ({ name, assets: [0], weights: [1], error: 0 }));
  const update = new ViewUpdate(new FullCovariance(fromRows([[0.04]])), views);
  const [first, second] = update.shifts([Float64Array.of(0.1, 0), Float64Array.of(0, 0.1)]);
  expect(first[0] + second[0]).toBeCloseTo(0.1, 15);
  expect(() => update.shifts([Float64Array.of(0.1, 0), Float64Array.of(0, 0.2)])).toThrow(
    "each other: a; b.",
  );
});
