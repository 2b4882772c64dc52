import { expect, test } from "vitest";
import { OnlineRegression } from "../../src/learn/regression.js";
import { fixture } from "../support/files.js";

const { prior, forgetting, inputs, outcomes, weights, query, slopes, mean, deviation } =
  fixture("regression");

function learn(extend = (row) => row) {
  const regression = new OnlineRegression(extend(query).length, prior);
  inputs.forEach((row, index) => {
    regression.forget(forgetting);
    regression.observe(extend(row), outcomes[index], weights[index]);
  });
  return regression.posterior();
}

const expected = { mean: expect.closeTo(mean, 11), deviation: expect.closeTo(deviation, 11) };

test("one outcome at a time gives the posterior of the whole weighted sample", () => {
  const posterior = learn();
  expect(posterior.slopes).toEqual(slopes.map((slope) => expect.closeTo(slope, 11)));
  expect(posterior.predict(query)).toEqual(expected);
});

test("an input that has never varied changes nothing, even once it does", () => {
  expect(learn((row) => [...row, 0.1]).predict([...query, 5])).toEqual(expected);
});

test("an input far outside the data counts as three deviations", () => {
  const posterior = learn();
  expect(posterior.predict([1e6, 0.01, 31])).toEqual(posterior.predict([10, 0.01, 31]));
});

test("with no outcomes it predicts the prior", () => {
  expect(new OnlineRegression(2, 100).posterior().predict([1, 2])).toEqual({
    mean: 0,
    deviation: Math.sqrt(1.01),
  });
});
