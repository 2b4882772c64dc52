import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

fc.configureGlobal({ seed: 20240229 });

// Each test file gets an empty cache, and leaves the user's own alone.
const cache = mkdtempSync(join(tmpdir(), "credence-cache-"));
process.env.CREDENCE_CACHE = cache;
afterAll(() => rmSync(cache, { recursive: true, force: true }));
