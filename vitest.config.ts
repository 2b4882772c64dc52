import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { COMPILED } from "./test/support/compile-source.js";
import { NODE_FLAGS } from "./test/support/node-flags.js";

/** These wait on servers, start programs or train models, the slowest first. Begun last, one would leave the other cores idle. */
const SLOW = [
  "cli/redis",
  "learn/text/",
  "docs",
  "cli/",
  "report/page/",
  "portfolio/",
  "analytics/significance/",
];

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      [...SLOW, ""].findIndex((path) => moduleId.includes(`/test/${path}`));
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  resolve: {
    alias: [
      { find: /^credence$/, replacement: `${COMPILED}index.js` },
      { find: /^credence\/testing$/, replacement: `${COMPILED}testing.js` },
      { find: /^(\.\.\/)+src\//, replacement: COMPILED },
    ],
  },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/compile-source.ts",
    setupFiles: ["test/support/setup.ts"],
    // Importing src again for each file would take longer than most files' tests.
    isolate: false,
    server: { deps: { external: [/\/(dist|\.compiled)\/.*\.js$/] } },
    execArgv: NODE_FLAGS,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    sequence: { sequencer: SlowFirst },
    // The spare worker uses the time that others spend waiting on a server or a browser.
    maxWorkers: availableParallelism() + 1,
  },
});
