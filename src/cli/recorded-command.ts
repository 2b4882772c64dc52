import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, relative } from "node:path";
import { quote } from "../report/shell.js";

/** These change no result, and `--redis` may hold a password. */
const UNRECORDED = ["json", "watch", "out", "threads", "redis"];
/** These choose the runs of a search. */
const SEARCH_FLAGS = "param from to metric window step range samples train test anchored".split(" ");
const SWITCHES = ["--json", "--watch", "--anchored"];

function withoutFlags(args: readonly string[], names: readonly string[]): string[] {
  const kept: string[] = [];
  for (let i = 0; i < args.length; i++) {
    if (!names.some((name) => args[i].split("=")[0] === `--${name}`)) kept.push(args[i]);
    else if (!SWITCHES.includes(args[i]) && !args[i].includes("=")) i++;
  }
  return kept;
}

function pathWithin(folder: string, path: string): string | undefined {
  const within = relative(folder, path);
  return within.startsWith("..") || isAbsolute(within) ? undefined : within || ".";
}

/** The home folder is written `~`, which keeps the user's name out of a page that may be shared. */
function quotePath(path: string): string {
  const within = pathWithin(homedir(), path);
  return within === undefined ? quote(path) : `~/${quote(within)}`;
}

/**
 * The command line that gives this result again, safe to paste in any folder. It names this very copy of Credence,
 * since `credence` is seldom on the PATH, and `npx` would look on the registry where the folder has none.
 */
export function recordedCommand(
  args: readonly string[] = process.argv.slice(2),
  script = process.argv[1],
): string {
  const path = realpathSync(script);
  const local = pathWithin(process.cwd(), path);
  const program = local === undefined ? quotePath(path) : quote(local);
  return [
    `cd ${quotePath(process.cwd())} && node ${program}`,
    ...withoutFlags(args, UNRECORDED).map(quote),
  ].join(" ");
}

/** The `run` command with the data and costs of this search, to which one run's parameters and dates can be added. */
export function recordedRunCommand(): string {
  return recordedCommand(["run", ...withoutFlags(process.argv.slice(3), SEARCH_FLAGS)]);
}
