import fs, { readdirSync, statSync, utimesSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Store } from "../../../src/data/cache/store.js";
import { cacheFolder } from "../../../src/data/cache-folder.js";

const roomy = { files: 100, bytes: 1e6 };

test("plain data comes back as it was, under its own version only", async () => {
  const store = new Store("kinds", roomy);
  const value = {
    arrays: [Float32Array.of(1, 2, 3), Uint8Array.of(7), BigInt64Array.of(5n), Float64Array.of(0.1)],
    errors: new Map([["A", 0.5]]),
  };
  store.write("fit", value, "1");
  expect([await store.read("fit", "1"), await store.read("fit", "2")]).toEqual([value, undefined]);
});

test("another build does not find an entry", async () => {
  const store = new Store("builds", roomy);
  store.write("fit", 1);
  const code = statSync(new URL("../../../src/data/cache/store.ts", import.meta.url));
  const spy = vi.spyOn(fs, "statSync").mockReturnValueOnce({ ...code, mtimeMs: code.mtimeMs + 1 });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  expect([await store.read("fit"), await store.read("fit")]).toEqual([undefined, 1]);
});

test.each([
  ["files", 2],
  ["bytes", 2500],
])("the oldest entries go beyond the limit on %s", async (limit, most) => {
  const store = new Store(limit, { ...roomy, [limit]: most });
  for (const name of "abc") {
    store.write(name, new Uint8Array(1000));
    for (const file of readdirSync(cacheFolder(limit)).map((entry) => join(cacheFolder(limit), entry))) {
      const earlier = new Date(statSync(file).mtimeMs - 60_000);
      utimesSync(file, earlier, earlier);
    }
  }
  const kept = await Promise.all([..."abc"].map((name) => store.read(name)));
  expect(kept.map(Boolean)).toEqual([false, true, true]);
});
