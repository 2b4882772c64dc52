import { describe, expect, it } from "vitest";
import { iterativeSolver, viewSystem } from "../../../src/math/black-litterman/view-system.js";
import { ViewUpdate } from "../../../src/math/black-litterman/view-update.js";
import { estimateCovariance } from "../../../src/math/covariance/estimate-covariance.js";
import { FullCovariance } from "../../../src/math/covariance/full-covariance.js";
import { fromRows } from "../../../src/math/linalg/matrix.js";
import { combinePortfolios, portfolioReturn } from "../../../src/math/linalg/portfolios.js";
import { Random } from "../../../src/math/random.js";
import { factorReturns, gap, randomCovariance } from "../../support/matrices.js";

describe("views whose errors are correlated as PΣPᵀ", () => {
  const prior = randomCovariance(new Random("views"), 5);
  const assets = [0, 1, 2, 3, 4];
  const noise = { error: 1, source: 0 };
  const absolute = assets.map((i) => ({ name: `${i}`, assets: [i], weights: [1], ...noise }));
  const pairs = assets.flatMap((i) =>
    assets.slice(0, i).map((j) => ({ name: `${i}-${j}`, assets: [i, j], weights: [1, -1], ...noise })),
  );

  it("add nothing by being restated", () => {
    const surprises = [0.02, -0.04, 0.06, 0, 0.01];
    const views = [...pairs, ...absolute];
    const restated = new ViewUpdate(prior, views);
    const [shift] = restated.shifts([Float64Array.from(views, (view) => portfolioReturn(view, surprises))]);
    expect(gap(shift, [0.01, -0.02, 0.03, 0, 0.005])).toBeLessThan(1e-10);
    const { data } = new ViewUpdate(prior, absolute).posteriorCovariance();
    expect(gap(restated.posteriorCovariance().data, data)).toBeLessThan(1e-9);
  });

  it("are averaged, not dropped, where they disagree", () => {
    const [shift] = new ViewUpdate(prior, [absolute[0], absolute[0]]).shifts([Float64Array.of(0.02, 0.06)]);
    expect(shift[0]).toBeCloseTo(0.02, 7);
  });
});

describe("over 1,500 views from three sources", () => {
  const random = new Random("sources");
  const prior = estimateCovariance(factorReturns(random, 510, 40), { scale: 252 });
  const viewsWith = (error) =>
    Array.from({ length: 507 }, (_, i) => [
      { name: "absolute", assets: [i], weights: [1], error: error(), source: 0 },
      { name: "against one", assets: [i, 509], weights: [1, -1], error: error(), source: 2 },
      { name: "against the next", assets: [i, i + 1], weights: [1, -1], error: error(), source: 3 },
    ]).flat();
  const shiftOf = (views, stakes) => prior.times(combinePortfolios(views, stakes, prior.size));

  it.each([
    ["faint", () => 200],
    ["strong", () => 0.05],
    ["uneven", () => 0.05 / random.uniform() ** 2],
  ])("give the shift of a direct solution by iterating, when %s", (_, error) => {
    const views = viewsWith(error);
    const surprises = Float64Array.from(views, () => 0.05 * random.normal());
    const direct = shiftOf(views, viewSystem(prior, views).factorise().solve(surprises));
    expect(gap(shiftOf(views, iterativeSolver(prior, views)(surprises)), direct)).toBeLessThan(1e-9);
    expect(gap(new ViewUpdate(prior, views).shifts([surprises])[0], direct)).toBeLessThan(1e-9);
  });

  it("are reconciled like certain ones, by a factorisation, when they are all but certain", () => {
    expect(
      iterativeSolver(
        prior,
        viewsWith(() => 1e-11),
      ),
    ).toBeUndefined();
  });

  it("meet one that is certain", () => {
    const views = viewsWith(() => 1).with(30, {
      name: "sure",
      assets: [10],
      weights: [1],
      error: 0,
      source: 0,
    });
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
