import { describe, expect, it } from "vitest";
import { fromRows } from "../../src/math/matrix.js";
import { Random } from "../../src/math/random.js";
import { conditionOnViews, covarianceBetween, viewReturn } from "../../src/math/view-update.js";
import { gap, randomCovariance } from "../support/matrices.js";

describe("views whose errors are correlated as PΣPᵀ", () => {
  const priorCovariance = randomCovariance(new Random("views"), 5);
  const assets = [0, 1, 2, 3, 4];
  const absolute = assets.map((i) => ({ name: `${i}`, assets: [i], weights: [1] }));
  const pairs = assets.flatMap((i) =>
    assets.slice(0, i).map((j) => ({ name: `${i}-${j}`, assets: [i, j], weights: [1, -1] })),
  );
  const update = (views) =>
    conditionOnViews({
      priorCovariance,
      views,
      errorCovariance: fromRows(views.map((p) => views.map((q) => covarianceBetween(priorCovariance, p, q)))),
    });

  it("add nothing by being restated", () => {
    const surprises = [0.02, -0.04, 0.06, 0, 0.01];
    const views = [...pairs, ...absolute];
    const restated = update(views);
    const shift = restated.shift(Float64Array.from(views, (view) => viewReturn(view, surprises)));
    expect(gap(shift, [0.01, -0.02, 0.03, 0, 0.005])).toBeLessThan(1e-10);
    expect(
      gap(restated.posteriorCovariance().data, update(absolute).posteriorCovariance().data),
    ).toBeLessThan(1e-9);
  });

  it("are averaged, not dropped, where they disagree", () => {
    const shift = update([absolute[0], absolute[0]]).shift(Float64Array.of(0.02, 0.06));
    expect(shift[0]).toBeCloseTo(0.02, 7);
  });
});

it("splits the shift of certain views that repeat each other, and refuses them only if their sum disagrees", () => {
  const views = ["a", "b"].map((name) => ({ name, assets: [0], weights: [1] }));
  const update = conditionOnViews({
    priorCovariance: fromRows([[0.04]]),
    views,
    errorCovariance: new Float64Array(2),
  });
  const [first, second] = update.shifts([Float64Array.of(0.1, 0), Float64Array.of(0, 0.1)]);
  expect(first[0] + second[0]).toBeCloseTo(0.1, 15);
  expect(() => update.shifts([Float64Array.of(0.1, 0), Float64Array.of(0, 0.2)])).toThrow(
    "each other: a; b.",
  );
});
