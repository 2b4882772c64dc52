import fc from "fast-check";
import { expect, test } from "vitest";
import { Ranker } from "../../src/math/ranks.js";

test("the order is that of a stable sort, whatever the values' spread", () => {
  const ranker = new Ranker(200);
  const kinds = [
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: 0, max: 3 }),
    fc.integer(),
  ];
  const lists = fc.oneof(...kinds.map((kind) => fc.array(kind, { maxLength: 200, size: "max" })));
  const property = fc.property(lists, (values) => {
    ranker.sort(Float64Array.from(values), values.length);
    const expected = [...values.keys()].sort((a, b) => Math.sign(values[a] - values[b]));
    expect([...ranker.order.subarray(0, values.length)]).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test("ties share their mean rank, and a lone value is in the middle", () => {
  const values = Float64Array.of(5, 1, 5, 0, 9);
  new Ranker(5).rank(values, 5, values);
  expect([...values]).toEqual([0.25, -0.5, 0.25, -1, 1]);
  new Ranker(5).rank(values, 1, values);
  expect(values[0]).toBe(0);
});
