import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { loadMarket } from "../../src/data/load-market.js";
import { cached } from "../../src/data/market-cache.js";
import { folderWith } from "../support/files.js";

afterEach(() => vi.unstubAllEnvs());

async function settledFolder(files) {
  const cache = folderWith();
  vi.stubEnv("CREDENCE_CACHE", cache);
  const folder = folderWith(files);
  await setTimeout(40);
  const entries = () => readdirSync(join(cache, "markets")).map((name) => join(cache, "markets", name));
  return { folder, entries };
}

const FILES = {
  "A.csv": "date,close,dividend\n2024-01-02,10,0\n2024-01-03,11,1\n2024-01-04,12,0\n",
  "membership.csv": "symbol,start,end\nA,,\n",
  "posts.csv": "timestamp,text\n2024-01-02,$A 🚀\n",
  "series/X.csv": "date,X\n2024-01-02,1\n",
};

test("a second load gives the same market from the same entry", async () => {
  const { folder, entries } = await settledFolder(FILES);
  const first = await loadMarket(folder);
  const { ino } = statSync(entries()[0]);
  expect(await loadMarket(folder)).toEqual(first);
  expect(entries().map((entry) => statSync(entry).ino)).toEqual([ino]);
});

test("an edit that keeps the size and the time is noticed, as is a new file", async () => {
  const { folder } = await settledFolder(FILES);
  const file = join(folder, "A.csv");
  utimesSync(file, 1e9, 1e9);
  await setTimeout(40);
  await loadMarket(folder);
  writeFileSync(file, FILES["A.csv"].replace("12", "13"));
  utimesSync(file, 1e9, 1e9);
  expect((await loadMarket(folder)).securities[0].close[2]).toBe(13);
  writeFileSync(join(folder, "B.csv"), FILES["A.csv"]);
  expect((await loadMarket(folder)).symbols).toEqual(["A", "B"]);
});

test("a cut, altered or foreign entry is rebuilt", async () => {
  const { entries } = await settledFolder({});
  const value = { days: Int32Array.of(1, 2, 3), close: Float64Array.of(1.5, 2.5), none: new Int32Array() };
  const compute = vi.fn(async () => value);
  await cached("other", [], async () => "something else");
  const [other] = entries();
  await cached("this", [], compute);
  const entry = entries().find((path) => path !== other);
  const sound = readFileSync(entry);
  const place = fc.noBias(fc.nat(sound.length - 1));
  const damaged = fc.oneof(
    place.map((length) => sound.subarray(0, length)),
    fc
      .tuple(place, fc.nat(7))
      .map(([at, bit]) => sound.map((byte, i) => (i === at ? byte ^ (1 << bit) : byte))),
    fc.uint8Array(),
    fc.constant(readFileSync(other)),
  );
  const property = fc.asyncProperty(damaged, async (bytes) => {
    writeFileSync(entry, bytes);
    compute.mockClear();
    expect([await cached("this", [], compute), await cached("this", [], compute)]).toEqual([value, value]);
    expect(compute).toHaveBeenCalledOnce();
  });
  await fc.assert(property, { numRuns: 150 });
});

test("a cache that cannot be written is done without", async () => {
  const { folder } = await settledFolder(FILES);
  vi.stubEnv("CREDENCE_CACHE", join(folder, "A.csv"));
  expect((await loadMarket(folder)).symbols).toEqual(["A"]);
});
