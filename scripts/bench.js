// `npm run bench [-- name ...]`: runs each case of bench/cases in a process of its own, beside its Python peer.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, resolve } from "node:path";
import { build } from "esbuild";

function installPeers() {
  const python = resolve("bench/.venv/bin/python");
  if (!existsSync(python)) execFileSync("python3", ["-m", "venv", "bench/.venv"], { stdio: "inherit" });
  const install = "-m pip install --quiet --upgrade -r bench/requirements.txt".split(" ");
  execFileSync(python, install, { stdio: "inherit" });
  return python;
}

/** PyTorch's CPU build comes from conda-forge, by way of micromamba. */
function installTorch() {
  const python = resolve("bench/.torch/bin/python");
  const create = [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    resolve("bench/.torch"),
    "--channel",
    "conda-forge",
  ];
  const packages = ["python=3.11", "pytorch-cpu", "transformers", "numpy"];
  if (!existsSync(python)) execFileSync("micromamba", [...create, ...packages], { stdio: "inherit" });
  return python;
}

const duration = (seconds) =>
  seconds >= 1 ? `${seconds.toPrecision(3)} s` : `${Number((seconds * 1000).toPrecision(3))} ms`;
const memory = (side) => (side.peakMb ? `${Math.round(side.peakMb)} MB` : "");

function formatRow({ work, ours, peer, others = [], target, limitSeconds, agreement }) {
  const ratio = peer && peer.seconds / ours.seconds;
  const goal = target ? `${target}x` : limitSeconds ? duration(limitSeconds) : "";
  const missed = ratio < target || ours.seconds > limitSeconds;
  const cells = [
    work,
    duration(ours.seconds),
    peer ? `${peer.name}: ${duration(peer.seconds)}` : "",
    peer ? `${Number(ratio.toPrecision(3))}x` : "",
    others.map(({ name, seconds }) => `${name}: ${duration(seconds)}`).join("; "),
    missed ? `${goal}, **missed**` : goal,
    [ours, peer ?? {}].map(memory).filter(Boolean).join(" / "),
    agreement ?? "",
  ];
  return `| ${cells.join(" | ")} |`;
}

const all = readdirSync("bench/cases").map((file) => basename(file, ".ts"));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) throw new Error(`No benchmark "${unknown}". There are: ${all.join(", ")}`);

process.env.CREDENCE_BENCH_PYTHON ||= installPeers();
if (chosen.some((name) => readFileSync(`bench/cases/${name}.ts`, "utf8").includes("CREDENCE_BENCH_TORCH"))) {
  process.env.CREDENCE_BENCH_TORCH ||= installTorch();
}
await build({
  entryPoints: chosen.map((name) => `bench/cases/${name}.ts`),
  outdir: "bench/.build",
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  external: ["credence"],
  tsconfigRaw: {},
});

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}\n`);
console.log(
  "| work | Credence | peer | ratio | slower peers | target | peak memory, ours / peer | agreement |",
);
console.log("|---|---|---|---|---|---|---|---|");
const remarks = [];
for (const name of chosen) {
  const rows = resolve(`bench/.build/${name}.rows`);
  writeFileSync(rows, "");
  try {
    const env = { ...process.env, CREDENCE_BENCH_ROWS: rows };
    execFileSync(process.execPath, [`bench/.build/${name}.js`], { stdio: "inherit", env });
  } catch {
    process.exitCode = 1;
  }
  for (const line of readFileSync(rows, "utf8").split("\n").filter(Boolean)) {
    const row = JSON.parse(line);
    if (typeof row === "string") remarks.push(row);
    else console.log(formatRow(row));
  }
}
for (const remark of remarks) console.log(`\n${remark}`);
