import { once } from "node:events";
import type { Redis, RedisOptions } from "ioredis";
import { InputError } from "../../../core/errors.js";

const CONNECT_MILLISECONDS = 4000;

export interface Connection {
  readonly redis: Redis;
  readonly bullmq: typeof import("bullmq");
  /** The host and port: all of the URL that may be shown. */
  readonly address: string;
  /** Where searches announce their studies. Channels span a server's databases, so the name holds the database. */
  readonly channel: string;
}

/** A search's queue, and the keys in which workers say for a few seconds that they serve or refuse it. */
export function redisKeys(searchId: string): { queue: string; served: string; refused: string } {
  return {
    queue: `credence-${searchId}`,
    served: `credence:${searchId}:served`,
    refused: `credence:${searchId}:refused`,
  };
}

/** Connects within seconds, or throws. */
export async function connect(url: string, options: RedisOptions): Promise<Connection> {
  const address = parseAddress(url);
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError(
      "Redis needs two more packages. Install them beside credence: npm install bullmq ioredis",
    );
  });
  const redis = new Redis(url, { disconnectTimeout: 100, ...options });
  // Commands report their own failures. Without a listener, ioredis prints each error, with the password it sent.
  redis.on("error", () => {});
  try {
    await once(redis, "ready", { signal: AbortSignal.timeout(CONNECT_MILLISECONDS) });
  } catch (error) {
    redis.disconnect();
    throw new InputError(
      `Cannot use Redis at ${address}: ${describeFailure(error)}. Check the URL, and that the server runs.`,
    );
  }
  return { redis, bullmq, address, channel: `credence:studies:${redis.options.db}` };
}

/** Only a code, or the first word of the server's reply, since the rest can quote the password. */
export function describeFailure(error: unknown): string {
  const { name, code, message } = error as NodeJS.ErrnoException;
  if (name === "AbortError") return "it does not answer";
  if (name !== "ReplyError") return code ?? message.replace(/\.$/, "");
  return /^(WRONGPASS|NOAUTH)/.test(message)
    ? "the password is wrong or missing"
    : `it replied ${message.split(" ")[0]}`;
}

function parseAddress(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // An @ after the host means that a / ? or # in the password has turned part of it into the host.
  const isSound =
    url?.host &&
    /^rediss?:$/.test(url.protocol) &&
    /^\/?\d*$/.test(url.pathname) &&
    !/@/.test(url.search + url.hash);
  if (url && isSound && !/%(?![\da-f]{2})/i.test(text)) return url.host;
  throw new InputError(
    "The Redis URL must read redis://[user:password@]host[:port][/database], with any / ? # or % in the password percent-encoded.",
  );
}
