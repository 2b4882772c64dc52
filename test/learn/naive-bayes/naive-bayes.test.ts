import fc from "fast-check";
import { expect, test } from "vitest";
import { classProbabilities, fitNaiveBayes } from "../../../src/learn/naive-bayes/naive-bayes.js";
import { fromRows } from "../../../src/math/linalg/matrix.js";
import { Random } from "../../../src/math/random.js";
import { mean } from "../../../src/math/statistics.js";
import { fixture } from "../../support/files.js";

const { samples, labels, queries, means, variances, probabilities } = fixture("naive-bayes");
const near = (values, digits) => values.flat().map((value) => expect.closeTo(value, digits));
const predict = (model, features) => classProbabilities(model, Float64Array.from(features));

test("matches scikit-learn's GaussianNB", () => {
  const model = fitNaiveBayes(fromRows(samples), labels, 3);
  expect([...model.means.data]).toEqual(near(means, 15));
  expect([...model.variances.data]).toEqual(near(variances, 17));
  expect(queries.flatMap((query) => predict(model, query))).toEqual(near(probabilities, 11));
});

test("leaves out samples with no label, and gives a class with no sample no chance", () => {
  const model = fitNaiveBayes(fromRows([queries[0], ...samples]), [-1, ...labels], 4);
  expect(predict(model, queries[1])).toEqual(near([...probabilities[1], 0], 11));
});

test("constant features leave the classes' frequencies", () => {
  const model = fitNaiveBayes(fromRows([[1], [1], [1], [1]]), [0, 1, 1, 1], 2);
  expect(predict(model, [1])).toEqual(near([0.25, 0.75], 12));
});

test("no samples give no class a chance", () => {
  expect(predict(fitNaiveBayes(fromRows([[1]]), [-1], 2), [1])).toEqual([0, 0]);
});

test("every shape gives each class's own means", () => {
  const label = fc.integer({ min: -1, max: 2 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 14 }), fc.array(label, { minLength: 1 }), (features, classes) => {
      const random = new Random(features);
      const rows = classes.map(() => Array.from({ length: features }, () => random.normal()));
      const expected = [0, 1, 2].map((own) =>
        rows[0].map(
          (_, j) => mean(rows.filter((_, i) => classes[i] === own).map((values) => values[j])) || 0,
        ),
      );
      expect([...fitNaiveBayes(fromRows(rows), classes, 3).means.data]).toEqual(near(expected, 12));
    }),
  );
});
