import fc from "fast-check";
import { expect, test } from "vitest";
import { formatCsv } from "../../../src/data/csv.js";
import { Random } from "../../../src/math/random.js";
import { weightRows } from "../../../src/report/weights/weight-rows.js";

const textOf = (days, symbols) => Buffer.concat([...weightRows(days, symbols)]).toString();

function expectWrittenAsJavaScriptDoes(values) {
  const weights = Float64Array.from(values);
  const day = { date: "", ids: new Int32Array(weights.length), weights };
  const written = textOf([day], new Array(weights.length).fill("")).replaceAll(",", "").split("\n");
  expect(weights.filter((value, row) => written[row] !== String(value))).toHaveLength(0);
}

test("each power of two and of ten, and its neighbours, has JavaScript's own text", () => {
  const powers = [
    ...Array.from({ length: 2098 }, (_, i) => 2 ** (i - 1074)),
    ...Array.from({ length: 632 }, (_, i) => Number(`1e${i - 323}`)),
  ];
  const bits = new BigInt64Array(Float64Array.from(powers).buffer);
  for (const step of [-1n, 0n, 1n, 2n]) {
    expectWrittenAsJavaScriptDoes(new Float64Array(bits.map((each) => each + step).buffer));
  }
});

test("so have numbers of any bits, weights, and numbers of few digits", () => {
  const random = new Random("decimals");
  const draw = (value) => Array.from({ length: 20_000 }, value);
  const words = Uint32Array.from(draw(() => random.uniform() * 2 ** 32));
  expectWrittenAsJavaScriptDoes(new Float64Array(words.buffer).filter(Number.isFinite));
  expectWrittenAsJavaScriptDoes(draw(() => random.normal() / 10 ** random.integer(9)));
  expectWrittenAsJavaScriptDoes(draw(() => Number(`${random.integer(9999)}e${random.integer(60) - 30}`)));
});

test("the rows are those of any other CSV file, whatever the symbols", () => {
  const holding = fc.tuple(fc.string({ unit: fc.constantFrom(...'A=",é🚀'), maxLength: 40 }), fc.double());
  const property = fc.property(fc.array(holding), (holdings) => {
    const symbols = holdings.map(([symbol]) => symbol);
    const days = [1, 2].map((step) => {
      const ids = Int32Array.from(holdings.keys()).filter((id) => id % step === 0);
      return { date: `2020-01-0${step}`, ids, weights: Float64Array.from(ids, (id) => holdings[id][1]) };
    });
    const rows = days.flatMap(({ date, ids }) => Array.from(ids, (id) => [date, ...holdings[id]]));
    expect(`\n${textOf(days, symbols)}`).toBe(formatCsv([], rows));
  });
  fc.assert(property, { numRuns: 40 });
});
