import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../src/core/errors.js";
import { readParquet } from "../../../src/data/files/parquet-thread.js";
import { fixture } from "../../support/files.js";
import { load } from "../support.js";

function damaged(name, changes) {
  const bytes = Buffer.from(fixture("parquet")[name], "base64");
  for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
  return bytes;
}

test("a file on which the decoder loops is given up, and the next is read", async () => {
  await readParquet("A.parquet", damaged("indexed", []));
  const looping = readParquet(
    "A.parquet",
    damaged("indexed", [
      [276, 18],
      [942, 226],
    ]),
    0.5,
  );
  const sound = readParquet("B.parquet", damaged("indexed", []));
  await expect(looping).rejects.toThrow(/still being decoded/);
  expect(String(await sound)).toContain("2024-03-08");
});

test("a damaged file gives sound bars or an error that names it", async () => {
  const changes = fc.array(fc.noBias(fc.tuple(fc.nat(10_000), fc.nat(255))), { minLength: 1, maxLength: 4 });
  const outcomes = new Set();
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(fixture("parquet"))),
    changes,
    async (name, edits) => {
      const outcome = await load({ "A.parquet": damaged(name, edits) }).catch((error) => error);
      outcomes.add(outcome instanceof Error);
      if (outcome instanceof Error) {
        expect(outcome).toBeInstanceOf(InputError);
        expect(outcome.message).toMatch(/A\.parquet|has no prices/);
      } else
        expect(
          outcome.securities.every(({ close }) => close.every((price) => price > 0 && price < Infinity)),
        ).toBe(true);
    },
  );
  await fc.assert(property, { numRuns: 300 });
  expect(outcomes.size).toBe(2);
}, 60_000);
