import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Timing {
  readonly seconds: number;
  /** The peak resident memory of the whole process. */
  readonly peakMb?: number;
}

export interface PeerTiming extends Timing {
  /** With its version. */
  readonly name: string;
}

export interface Row {
  readonly work: string;
  readonly ours: Timing;
  readonly peer?: PeerTiming;
  /** Slower peers that did the same work. */
  readonly others?: readonly PeerTiming[];
  /** The ratio to reach, or else `limitSeconds`. */
  readonly target?: number;
  readonly limitSeconds?: number;
  readonly agreement?: string;
}

/** A string is printed under the table. */
export function report(row: Row | string): void {
  appendFileSync(process.env.CREDENCE_BENCH_ROWS ?? "/dev/stdout", `${JSON.stringify(row)}\n`);
}

/** The fastest of at least `runs` calls and a second's worth, after one that warms up. Peers do the same. */
export async function time<Result>(
  work: () => Result | Promise<Result>,
  runs = 3,
): Promise<Timing & { result: Result }> {
  let result = await work();
  let seconds = Infinity;
  for (let run = 0, began = performance.now(); run < runs || performance.now() - began < 1000; run++) {
    const start = performance.now();
    const pending = work();
    result = pending instanceof Promise ? await pending : pending;
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return { seconds, peakMb: process.resourceUsage().maxRSS / 1024, result };
}

export const ONE_THREAD = Object.fromEntries(
  ["OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "NUMBA_NUM", "RAYON_NUM", "POLARS_MAX"].map((name) => [
    `${name}_THREADS`,
    "1",
  ]),
);

const scratch = mkdtempSync(join(tmpdir(), "credence-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function scratchFolder(): string {
  return mkdtempSync(join(scratch, "case-"));
}

/**
 * Runs `bench/peers/<script>.py` on one thread and returns what it passed to `reply`. Typed arrays among
 * the inputs arrive as flat numpy arrays, and the rest as JSON.
 */
export function runPeer<Reply>(
  script: string,
  inputs: Record<string, unknown>,
  python = process.env.CREDENCE_BENCH_PYTHON ?? "python3",
): Reply {
  const folder = scratchFolder();
  const plain: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(inputs)) {
    if (!ArrayBuffer.isView(value)) plain[name] = value;
    else {
      const type = value.constructor.name.replace("Array", "").toLowerCase();
      writeFileSync(join(folder, `${name}.${type}`), value as Uint8Array);
    }
  }
  // A direct child would inherit this process's peak memory.
  const output = execFileSync(
    "sh",
    ["-c", '"$@"; exit $?', "sh", python, `bench/peers/${script}.py`, folder],
    {
      input: JSON.stringify(plain),
      // raptorbt would ask PyPI for its newest release.
      env: { ...process.env, ...ONE_THREAD, RAPTORBT_NO_VERSION_CHECK: "1" },
      stdio: ["pipe", "pipe", "inherit"],
      maxBuffer: 2 ** 30,
    },
  );
  return JSON.parse(output.toString().trimEnd().split("\n").at(-1) ?? "");
}

/** Fails the benchmark unless both sides gave the same answers, and says how close they were. */
export function agree(
  what: string,
  ours: ArrayLike<number>,
  theirs: ArrayLike<number>,
  tolerance: number,
): string {
  let worst = ours.length === theirs.length ? 0 : Infinity;
  for (let i = 0; i < ours.length; i++) {
    worst = Math.max(worst, Math.abs(ours[i] - theirs[i]) / Math.max(1, Math.abs(theirs[i])));
  }
  if (!(worst <= tolerance)) throw new Error(`${what}: the sides differ by ${worst}, above ${tolerance}`);
  return `${what} within ${worst.toExponential(0)}`;
}
