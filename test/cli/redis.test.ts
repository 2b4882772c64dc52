import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { Redis } from "ioredis";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/research/jobs/redis/connection.js";
import { folderWith, projectPath } from "../support/files.js";
import { describeNeeding } from "../support/needs.js";
import { pricesCsv, randomCloses, searchFolder } from "../support/searches.js";

const PASSWORD = "open-sesame";
const WAIT = { timeout: 60_000 };
const SWEEP = "sweep strategy.ts --data data --symbols S0,S1,S2 --json --param bars=10..21";
const BARS = [10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startRedis(...more) {
  const port = await freePort();
  const flags = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--requirepass", PASSWORD];
  const server = spawn("redis-server", [...flags, ...more], { cwd: folderWith() });
  onTestFinished(() => server.kill("SIGKILL"));
  let output = "";
  server.stdout.on("data", (text) => (output += text));
  await vi.waitFor(() => expect(output).toMatch(/Ready to accept/i), WAIT);
  return { port, url: `redis://:${PASSWORD}@127.0.0.1:${port}`, stop: () => server.kill("SIGKILL") };
}

async function startWorker({ start }, url, env) {
  const worker = start(`worker --redis ${url} --strategy strategy.ts --data data --threads 1`, env);
  await vi.waitFor(() => expect(worker.output.stderr).toContain("Waiting for searches"), WAIT);
  return worker;
}

test("an unreachable Redis or a bad URL is an error that does not show the password", async () => {
  const { run, runWarm } = searchFolder();
  const port = await freePort();
  const results = await Promise.all([
    run(`${SWEEP} --redis redis://:${PASSWORD}@127.0.0.1:${port}`),
    runWarm(`worker --strategy strategy.ts --data data --redis redis://:${PASSWORD}#1@127.0.0.1:${port}`),
  ]);
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual([
    [
      1,
      `error: Cannot use Redis at 127.0.0.1:${port}: ECONNREFUSED. Check the URL, and that the server runs.\n`,
    ],
    [1, expect.stringMatching(/^error: The Redis URL must read redis:\/\/\[user:password@\]host[^\n]*\n$/)],
  ]);
  expect(results[1].stderr).not.toContain(PASSWORD);
});

test.each(["rediss", "REDISS"])("%s:// opens with a TLS greeting that names the server", async (scheme) => {
  const names = [];
  const SNICallback = (name, answer) => answer(new Error(`No certificate for name ${names.push(name)}.`));
  const server = createTlsServer({ SNICallback }).listen(0, "localhost");
  onTestFinished(() => server.close());
  await once(server, "listening");
  await expect(connect(`${scheme}://:${PASSWORD}@localhost:${server.address().port}`, {})).rejects.toThrow(
    /Cannot use Redis/,
  );
  expect(names).toEqual(["localhost"]);
});

const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;

describeNeeding("redis-server on the PATH", hasRedis, "through Redis", () => {
  test("two workers give the bytes of one thread, though one of them is killed in a run", async () => {
    const { url } = await startRedis();
    const folder = searchFolder();
    const alone = await folder.runWarm(`${SWEEP} --threads 1`, { RUN_LOG: "" });
    const doomed = await startWorker(folder, url, { NODE_OPTIONS: "--title=12" });
    const sweep = folder.start(`${SWEEP} --redis ${url} --out out`);
    await vi.waitFor(() => expect(folder.started()).toContain(12), WAIT);
    const other = await startWorker(folder, url);
    await doomed.kill();
    const { stdout, stderr } = await sweep.ended;
    expect(folder.started().sort()).toEqual([...BARS, 12].sort());
    expect(stdout).toBe(alone.stdout);

    const written = readdirSync(join(folder.cwd, "out"), { recursive: true }).filter((name) =>
      name.includes("."),
    );
    const texts = written.map((name) => readFileSync(join(folder.cwd, "out", name), "utf8"));
    expect([stdout, stderr, other.output.stderr, ...texts].join()).not.toContain(PASSWORD);
  });

  test("a search runs on a cluster, as the restricted user that the manual gives", async () => {
    const { port, url } = await startRedis("--cluster-enabled", "yes", "--cluster-port", await freePort());
    const [, rules] = /`(~bull:[^`]+)`/.exec(readFileSync(projectPath("docs/guides/research.md"), "utf8"));
    const admin = new Redis(url);
    onTestFinished(() => admin.disconnect());
    await admin.call("ACL", "SETUSER", "searcher", "on", ">word", ...rules.split(" "));
    await admin.call("CLUSTER", "ADDSLOTSRANGE", 0, 16383);
    const restricted = `redis://searcher:word@127.0.0.1:${port}`;
    const folder = searchFolder();
    await startWorker(folder, restricted);
    await vi.waitFor(async () => expect(await admin.call("CLUSTER", "INFO")).toContain("state:ok"), WAIT);
    const { stdout } = await folder.runWarm(`${SWEEP.replace("10..21", "10,11")} --redis ${restricted}`);
    expect(JSON.parse(stdout).runs).toHaveLength(2);
    expect(await admin.call("ACL", "LOG")).toEqual([]);
  });

  test("a killed coordinator resumes, and no run happens twice", async () => {
    const { url } = await startRedis();
    const folder = searchFolder();
    const line = `${SWEEP.replace("10..21", "14..60")} --redis ${url} --out out`;
    await startWorker(folder, url);
    const killed = folder.start(line);
    await vi.waitFor(() => expect(folder.started().length).toBeGreaterThan(2), { ...WAIT, interval: 1 });
    expect((await killed.kill()).stdout).toBe("");
    const { runs } = JSON.parse((await folder.runWarm(line)).stdout);
    expect(runs.map(({ parameters }) => parameters.bars).sort()).toEqual(folder.started().sort());
    expect(new Set(folder.started()).size).toBe(47);
  });

  test("a run fails on a worker whose copy of a file that its parameter names differs", async () => {
    const { url } = await startRedis();
    await startWorker(searchFolder({ "a.views": "same", "b.views": "old" }), url);
    const { stdout } = await searchFolder({ "a.views": "same", "b.views": "new" }).runWarm(
      `sweep strategy.ts --data data --no-baselines --json --param file=a.views,b.views --redis ${url}`,
    );
    expect(JSON.parse(stdout)).toMatchObject({
      runs: [{ parameters: { file: "a.views" } }],
      failures: [{ error: expect.stringContaining("differs on the worker") }],
    });
  });

  test("workers with another strategy or other data refuse, and the search says why it stops", async () => {
    const { url } = await startRedis();
    const others = [
      searchFolder({ "lib/tilt.ts": "export const tilt = () => 0.2;" }),
      searchFolder({ "data/prices.csv": pricesCsv(randomCloses(4, 420, 1)) }),
    ];
    const workers = await Promise.all(others.map((folder) => startWorker(folder, url)));
    const { status, stderr } = await searchFolder().runWarm(`${SWEEP} --redis ${url}`);
    expect([status, stderr]).toEqual([1, expect.stringContaining("error: Every worker refuses this search")]);
    expect(workers[0].output.stderr).toContain("Refused a search: the hash of the worker's strategy differs");
    expect(workers[1].output.stderr).toContain("Refused a search: the hash of the worker's data differs");
    expect(others.flatMap((folder) => folder.started())).toEqual([]);
  });

  test("a wrong password, and a server that goes away, are errors", async () => {
    const { url, stop } = await startRedis();
    const { runWarm, start } = searchFolder();
    const refused = await runWarm(`${SWEEP} --redis ${url.replace(PASSWORD, "wrong-word")}`);
    expect(refused.stderr).toMatch(
      /^error: Cannot use Redis at [\d.:]+: the password is wrong or missing[^\n]*\n$/,
    );
    const waiting = start(`${SWEEP} --redis ${url}`);
    await vi.waitFor(() => expect(waiting.output.stderr).toContain("Waiting for a worker"), WAIT);
    stop();
    expect(await waiting.ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/\nerror: Redis at [\d.:]+ failed: [^\n]*\n$/),
    });
  });
});
