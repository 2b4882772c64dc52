// `npm run growth [-- parts of names]`: times each built-in model through the library, and each command
// as a process, at each size.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { backtest, loadMarket, sampleMarket } from "credence";
import { writeDataFolder } from "./data-folder.js";
import { scratchFolder } from "./harness.js";
import { MODELS } from "./models.js";

const SIZES = [
  [5, 10],
  [50, 10],
  [500, 10],
  [5000, 10],
  [50, 100],
];
/** These would take many minutes on more symbols. */
const MOST_SYMBOLS: Record<string, number> = {
  "BlackLitterman, chained views": 500,
  "HybridAlpha, ARIMA": 500,
};

const [cache, out] = [scratchFolder(), scratchFolder()];
process.env.CREDENCE_CACHE = cache;

const DEFAULTS = "strategies/momentum.ts";
const LEADERS = `bench/strategies/momentum-variants.ts --param count=3 --out ${out}`;
const COMMANDS: Record<string, string> = {
  "`data check`, first read": "data check",
  "`data check`, from the cache": "data check",
  "`run --out`": `run ${DEFAULTS} --out ${out}`,
  "`explain`": `explain ${DEFAULTS}`,
  "`orders`": `orders ${DEFAULTS} --cash 100000`,
  "`rolling`": `rolling ${LEADERS}`,
  "`sweep`, 20 variants": `sweep ${LEADERS} --param bars=20..210:10`,
  "`walk-forward`, 20 variants": `walk-forward ${LEADERS} --param bars=20..210:10`,
  "`forecast --model arima`": `forecast --model arima --no-cache --out ${out}`,
};
const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const parts = process.argv.slice(2);
const isChosen = ([name]: [string, unknown]): boolean =>
  parts.length === 0 || parts.some((part) => name.includes(part));
const commands = Object.entries(COMMANDS).filter(isChosen);
const models = Object.entries(MODELS).filter(isChosen);

const secondsSince = (start: number): number => Number(((performance.now() - start) / 1000).toPrecision(2));

async function timeModels(folder: string): Promise<string[]> {
  const market = await loadMarket(folder);
  const cells: string[] = [];
  for (const [name, stages] of models) {
    const fits = market.symbols.length <= (MOST_SYMBOLS[name] ?? Infinity);
    const start = performance.now();
    if (fits) await backtest(() => stages(market.symbols), { market });
    cells.push(fits ? String(secondsSince(start)) : "");
  }
  return cells;
}

function timeCommands(folder: string): string[] {
  return commands.map(([, command]) => {
    rmSync(out, { recursive: true, force: true });
    const args = ["--import", PRINT_PEAK, "dist/cli.js", ...command.split(" "), "--data", folder];
    const start = performance.now();
    // A direct child would inherit this process's peak memory.
    const { status, stderr } = spawnSync("sh", ["-c", '"$@"; exit $?', "sh", process.execPath, ...args], {
      stdio: ["ignore", "ignore", "pipe"],
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(`credence ${command} failed: ${stderr}`);
    const peakMb = Number(stderr.trimEnd().split("\n").at(-1)) / 1024;
    return `${secondsSince(start)} (${Number(peakMb.toPrecision(2))})`;
  });
}

const folders = new Map<string, string>();
for (const [symbols, years] of SIZES) {
  const folder = scratchFolder();
  writeDataFolder(sampleMarket({ symbols, years }), folder);
  folders.set(`${symbols.toLocaleString("en")} × ${years}`, folder);
}
const data = process.env.CREDENCE_TEST_DATA;
if (data) for (const name of ["sse50", "us-500"]) folders.set(name, join(data, name));
else console.error("Skipped the columns of real data: set CREDENCE_TEST_DATA.");

function printTable(title: string, entries: [string, unknown][], columns: string[][]): void {
  const rows = entries.map(([name], row) => [name, ...columns.map((cells) => cells[row])]);
  const header = [title, ...folders.keys()];
  for (const cells of [header, header.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
  console.log();
}

printTable("command: seconds (peak MB)", commands, [...folders.values()].map(timeCommands));
const columns: string[][] = [];
for (const folder of folders.values()) columns.push(await timeModels(folder));
printTable("`backtest`: seconds", models, columns);
