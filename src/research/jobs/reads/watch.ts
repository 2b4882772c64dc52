import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Socket } from "node:net";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

// Node has no hook for what code reads, so its functions are wrapped. The wrappers change nothing that they do.

/** A file's contents, a folder's names, whether a path exists, or a variable. `outside` is the network or another program. */
export type Read = readonly [
  kind: "file" | "folder" | "exists" | "env" | "env names" | "outside",
  name: string,
];

const FILE_FUNCTIONS = {
  file: ["readFile", "open", "createReadStream", "openAsBlob", "stat", "lstat"],
  folder: ["readdir", "opendir"],
  exists: ["exists", "access"],
} as const;
const PROGRAM_FUNCTIONS = ["spawn", "exec", "execFile", "fork"];

/** `caller` gives the line of the stack that made the read. */
export type ReadListener = (read: Read, caller: () => string) => void;
type Trap = (...args: never[]) => unknown;

const listeners = new Set<ReadListener>();
let isWrapped = false;
let isNotifying = false;

/** Tells `listener` of each read on this thread until `work` ends. What the listener reads itself does not count. */
export async function watchReads<Result>(
  listener: ReadListener,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!isWrapped) wrapAll();
  listeners.add(listener);
  try {
    return await work();
  } finally {
    listeners.delete(listener);
  }
}

function notify(read: Read, trap: Trap): void {
  if (isNotifying) return;
  const caller = (): string => {
    const holder = { stack: "" };
    Error.captureStackTrace(holder, trap);
    return holder.stack.split("\n").find((line) => /:\d+\)?$/.test(line)) ?? "";
  };
  isNotifying = true;
  try {
    for (const listener of listeners) listener(read, caller);
  } finally {
    isNotifying = false;
  }
}

function wrapAll(): void {
  isWrapped = true;
  for (const kind of ["file", "folder", "exists"] as const) {
    for (const name of FILE_FUNCTIONS[kind]) {
      const describe = (path: unknown, flags: unknown): Read | undefined => {
        if (
          (name === "open" && opensToWrite(flags)) ||
          !(typeof path === "string" || path instanceof URL || Buffer.isBuffer(path))
        )
          return undefined;
        return [kind, path instanceof URL ? fileURLToPath(path) : resolve(String(path))];
      };
      for (const owner of [fs, fs.promises]) wrap(owner, name, describe);
    }
  }
  for (const name of PROGRAM_FUNCTIONS) wrap(childProcess, name, () => ["outside", "another program"]);
  wrap(Socket.prototype, "connect", () => ["outside", "the network"]);
  const traps: Required<Pick<ProxyHandler<NodeJS.ProcessEnv>, "get" | "has" | "set" | "ownKeys">> = {
    get: (env, name) => {
      if (typeof name === "string") notify(["env", name], traps.get);
      return Reflect.get(env, name);
    },
    has: (env, name) => {
      if (typeof name === "string") notify(["env", name], traps.has);
      return Reflect.has(env, name);
    },
    set: (env, name, value) => Reflect.set(env, name, value),
    ownKeys: (env) => {
      notify(["env names", ""], traps.ownKeys);
      return Reflect.ownKeys(env);
    },
  };
  process.env = new Proxy(process.env, traps);
  syncBuiltinESMExports();
}

function opensToWrite(flags: unknown): boolean {
  return typeof flags === "string"
    ? /^[aw]/.test(flags)
    : typeof flags === "number" && (flags & fs.constants.O_WRONLY) > 0;
}

/** Wraps a function and its `Sync` twin, where they exist. */
function wrap(
  owner: object,
  name: string,
  describe: (first: unknown, second: unknown) => Read | undefined,
): void {
  const functions = owner as Record<string, ((...args: unknown[]) => unknown) | undefined>;
  for (const key of [name, `${name}Sync`]) {
    const original = functions[key];
    if (original === undefined) continue;
    const apply = (target: typeof original, self: unknown, args: unknown[]): unknown => {
      const read = listeners.size > 0 && describe(args[0], args[1]);
      if (read) notify(read, apply);
      return Reflect.apply(target, self, args);
    };
    functions[key] = new Proxy(original, { apply });
  }
}
