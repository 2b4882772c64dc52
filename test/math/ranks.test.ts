import fc from "fast-check";
import { expect, test } from "vitest";
import { rankValues, sortValues } from "../../src/math/ranks/ranks.js";

test("the order is that of a stable sort, whatever the values' spread", () => {
  const kinds = [
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: 0, max: 3 }),
    fc.integer(),
    fc.constantFrom(0, -0, 5e-324, -5e-324, 1e-300),
  ];
  const lists = fc.oneof(...kinds.map((kind) => fc.array(kind, { maxLength: 200, size: "max" })));
  const property = fc.property(lists, (values) => {
    const { order } = sortValues(Float64Array.from(values));
    const expected = [...values.keys()].sort((a, b) => Math.sign(values[a] - values[b]));
    expect([...order]).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("ties share their mean rank, and a lone value is in the middle", () => {
  expect([...rankValues(Float64Array.of(5, 1, 5, 0, 9))]).toEqual([0.25, -0.5, 0.25, -1, 1]);
  expect([...rankValues(Float64Array.of(7))]).toEqual([0]);
});
