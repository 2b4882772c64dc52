import { rmSync } from "node:fs";
import { join } from "node:path";
import { loadMarket } from "credence";
import { report, scratchFolder, time } from "../harness.js";

const data = process.env.CREDENCE_TEST_DATA;
const cache = scratchFolder();
process.env.CREDENCE_CACHE = cache;

if (!data) console.error("Skipped loading real data: set CREDENCE_TEST_DATA.");
else {
  for (const [reading, limitSeconds] of [
    ["first read", 3],
    ["from the cache", 0.3],
  ] as const) {
    const { seconds } = await time(async () => {
      if (reading === "first read") rmSync(cache, { recursive: true, force: true });
      await loadMarket(join(data, "us-500"));
    });
    report({
      work: `load 500 US stocks, 2008 to 2024, gzipped, ${reading}`,
      ours: { seconds },
      limitSeconds,
    });
  }
}
