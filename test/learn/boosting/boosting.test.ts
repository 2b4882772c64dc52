import fc from "fast-check";
import { expect, test } from "vitest";
import { binColumn, binEdges } from "../../../src/learn/boosting/bins.js";
import { fitBoostedTrees, predictBoostedTrees } from "../../../src/learn/boosting/boosting.js";
import { fromRows } from "../../../src/math/linalg/matrix.js";
import { mean } from "../../../src/math/statistics.js";
import { fixture } from "../../support/files.js";

const { exact, sampled } = fixture("boosting");

function draw(rows, seed, levels = 2 ** 20) {
  let state = seed;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const labels = [];
  const features = Array.from({ length: rows }, () => {
    const u = Array.from({ length: 11 }, uniform);
    const x = u.slice(0, 5).map((value) => Math.floor(value * levels) / levels);
    labels.push(Math.sin(6 * x[0]) + 3 * x[1] * x[2] + 2 * u[10] + Number(u[8] < 0.1));
    return x.map((value, column) => (u[5 + column] < 0.1 ? Number.NaN : value));
  });
  return { features: fromRows(features), labels };
}

const rmse = (model, { features, labels }) =>
  Math.sqrt(mean(predictBoostedTrees(model, features).map((value, row) => (value - labels[row]) ** 2)));

test("grows xgboost's own trees where every value has a bin, with penalties and missing values", () => {
  const train = draw(600, 1, 8);
  const model = fitBoostedTrees({ train }, exact.options);
  const fitted = predictBoostedTrees(model, train.features);
  for (const [row, value] of exact.fitted.entries()) expect(fitted[row]).toBeCloseTo(value, 5);
  for (const [column, share] of exact.importance.entries())
    expect(model.importance[column]).toBeCloseTo(share, 5);
});

test("is within 2% of xgboost's test RMSE with row and column sampling", () => {
  const model = fitBoostedTrees({ train: draw(6000, 2) }, sampled.options);
  expect(Math.abs(rmse(model, draw(4000, 3)) / sampled.rmse - 1)).toBeLessThan(0.02);
});

test("stops early, at the tree with the least validation error", () => {
  const [train, validation] = [draw(300, 4), draw(300, 5)];
  const options = { trees: 100, learningRate: 0.3, minChildWeight: 1 };
  const all = fitBoostedTrees({ train }, options);
  const errors = all.trees.map((_, i) => rmse({ ...all, trees: all.trees.slice(0, i + 1) }, validation));
  const { trees } = fitBoostedTrees({ train, validation }, options);
  expect(trees.length).toBeLessThan(50);
  expect(trees).toEqual(all.trees.slice(0, errors.indexOf(Math.min(...errors)) + 1));
});

test("the seed settles the samples", () => {
  const train = draw(300, 6);
  for (const options of [{ rowShare: 1 }, { columnShare: 1 }]) {
    const fit = (seed) => fitBoostedTrees({ train, seed }, { trees: 5, ...options });
    expect(fit(1)).toEqual(fit(1));
    expect(fit(1)).not.toEqual(fit(2));
  }
});

test("constant labels give no split", () => {
  const { features } = draw(200, 7);
  const model = fitBoostedTrees({ train: { features, labels: new Array(200).fill(0.1) } }, { l2: 0 });
  expect(model.importance).toEqual([0, 0, 0, 0, 0]);
  expect(predictBoostedTrees(model, features)[0]).toBeCloseTo(0.1, 12);
});

test("every value lies within the edges of its bin", () => {
  const values = fc.array(fc.oneof(fc.double(), fc.integer({ min: 0, max: 3 })), {
    minLength: 1,
    maxLength: 900,
    size: "max",
  });
  fc.assert(
    fc.property(values, (column) => {
      const features = fromRows(column.map((value) => [value]));
      const edges = binEdges(features, 0);
      const within = (bin, row) =>
        Number.isNaN(column[row])
          ? bin === 255
          : column[row] <= edges[bin] && (bin === 0 || column[row] > edges[bin - 1]);
      return edges.length <= 255 && binColumn(features, 0, edges).every(within);
    }),
  );
});

test("refuses bad input by name", () => {
  const train = draw(30, 8);
  expect(() => fitBoostedTrees({ train }, { rowShare: 80 })).toThrow(/rowShare is 80/);
  expect(() => fitBoostedTrees({ train: { ...train, labels: [1] } })).toThrow(/30 × 5 features and 1 labels/);
  expect(() => fitBoostedTrees({ train: { ...train, labels: train.labels.with(3, Number.NaN) } })).toThrow(
    /row 3 is NaN/,
  );
  expect(() => predictBoostedTrees(fitBoostedTrees({ train }), fromRows([[1]]))).toThrow(/take 5/);
});
