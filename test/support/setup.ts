import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, vi } from "vitest";

fc.configureGlobal({ seed: 20240229 });

// Each test file gets an empty cache, and leaves the user's own alone.
const cache = mkdtempSync(join(tmpdir(), "credence-cache-"));
process.env.CREDENCE_CACHE = cache;

// The tests are offline. Any request that went round an injected `fetch` fails here.
vi.stubGlobal("fetch", () => {
  throw new Error("The global fetch was used");
});

// Each process that a test starts would otherwise parse these certificates, and need none of them.
delete process.env.NODE_EXTRA_CA_CERTS;

// Files share a process, so none may leave anything to the next.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  rmSync(cache, { recursive: true, force: true });
});
