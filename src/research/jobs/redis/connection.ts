import { once } from "node:events";
import { isIP } from "node:net";
import type { Redis, RedisOptions } from "ioredis";
import { InputError } from "../../../core/errors.js";

const CONNECT_MILLISECONDS = 4000;

export interface Connection {
  readonly redis: Redis;
  readonly bullmq: typeof import("bullmq");
  /** The host and port: all of the URL that may be shown. */
  readonly address: string;
  /** Where searches announce themselves. Channels span a server's databases, so the name holds the database. */
  readonly channel: string;
}

/**
 * A search's queue, and the keys in which workers say for a few seconds that they serve or refuse it.
 * The braces are a hash tag, which keeps them all in one slot of a cluster.
 */
export function redisKeys(searchId: string): { queue: string; served: string; refused: string } {
  return {
    queue: `credence-{${searchId}}`,
    served: `credence:{${searchId}}:served`,
    refused: `credence:{${searchId}}:refused`,
  };
}

/** Connects within seconds, or throws. */
export async function connect(text: string, options: RedisOptions): Promise<Connection> {
  const url = parseUrl(text);
  const address = url.host;
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError(
      "Redis needs two more packages. Install them beside credence: npm install bullmq ioredis",
    );
  });
  const redis = new Redis(url.href, { disconnectTimeout: 100, tls: tlsOptions(url), ...options });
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
  if (message.startsWith("MOVED")) return "it is one node of a cluster, and another holds this search's keys";
  return /^(WRONGPASS|NOAUTH)/.test(message)
    ? "the password is wrong or missing"
    : `it replied ${message.split(" ")[0]}`;
}

/** A host that serves several databases picks one by the server name, which may not be an IP address. */
function tlsOptions({ protocol, hostname }: URL): RedisOptions["tls"] {
  if (protocol !== "rediss:") return undefined;
  return isIP(hostname.replace(/[[\]]/g, "")) ? {} : { servername: hostname };
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // An @ after the host means that a / ? or # in the password has turned part of it into the host.
  const isSound =
    url?.host &&
    /^rediss?:$/.test(url.protocol) &&
    /^\/?\d*$/.test(url.pathname) &&
    !/@/.test(url.search + url.hash);
  if (url && isSound && !/%(?![\da-f]{2})/i.test(text)) return url;
  throw new InputError(
    "The Redis URL must read redis://[user:password@]host[:port][/database], or rediss:// for TLS, with any / ? # or % in the password percent-encoded.",
  );
}
