import { setTimeout as sleep } from "node:timers/promises";

export type Fetch = typeof globalThis.fetch;

export interface RetryOptions {
  readonly retries: number;
  readonly backOffSeconds: number;
  readonly timeoutSeconds: number;
}

/** A request that brought no usable reply. */
export class RequestError extends Error {
  constructor(
    message: string,
    /** The HTTP status, where the request was refused. */
    readonly status?: number,
    readonly retryAfterSeconds = 0,
  ) {
    super(message);
  }

  get isTransient(): boolean {
    return this.status === undefined || this.status === 429 || this.status >= 500;
  }
}

const LONGEST_WAIT_SECONDS = 60;
const FAILURES_BEFORE_GIVING_UP = 8;

/**
 * Adds time-outs and back-off to `fetch`. A service that has worn out the retries of several requests in a
 * row is asked no more, so that a long list of symbols ends soon when Yahoo is down.
 */
export function retryingFetch(
  fetch: Fetch,
  { retries, backOffSeconds, timeoutSeconds }: RetryOptions,
): Fetch {
  const failuresInARow = new Map<string, RequestError[]>();
  return async (input, init) => {
    const url = String(input);
    const service = new URL(".", url).href;
    for (let attempt = 0; ; attempt++) {
      const failures = failuresInARow.get(service) ?? [];
      if (failures.length >= FAILURES_BEFORE_GIVING_UP) throw failures[0];
      try {
        const reply = await withTimeout(
          (signal) => readWhole(fetch, url, { ...init, signal }),
          timeoutSeconds,
        );
        failuresInARow.delete(service);
        return reply;
      } catch (cause) {
        const error = cause instanceof RequestError ? cause : connectionError(cause as Error);
        if (!error.isTransient) throw error;
        if (attempt === retries) {
          failuresInARow.set(service, [...(failuresInARow.get(service) ?? []), error]);
          throw error;
        }
        const wait = Math.max(backOffSeconds * 2 ** attempt, error.retryAfterSeconds);
        await sleep(Math.min(wait, LONGEST_WAIT_SECONDS) * 1000);
      }
    }
  };
}

function connectionError({ cause, message }: Error): RequestError {
  return new RequestError(
    `The connection to Yahoo failed (${cause instanceof Error ? cause.message : message}).`,
  );
}

function withTimeout<T>(work: (signal: AbortSignal) => Promise<T>, seconds: number): Promise<T> {
  const controller = new AbortController();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new RequestError(`Yahoo did not answer within ${seconds} s.`));
      controller.abort();
    }, seconds * 1000);
    work(controller.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** The library reads a body after its request has left the queue, and prints the address of a failed one. */
async function readWhole(fetch: Fetch, url: string, init: RequestInit): Promise<Response> {
  const reply = await fetch(url, init);
  const { status, headers } = reply;
  const body = await reply.text();
  const isData = new URL(url).pathname.includes("/finance/");
  const refusal = new RequestError(
    `Yahoo answered with status ${status}.`,
    status,
    Number(headers.get("retry-after")) || 0,
  );
  if (isData ? !reply.ok : refusal.isTransient) throw refusal;
  if (isData && !isJson(body)) throw new RequestError("Yahoo's reply was cut short, or is not JSON.");
  return new Response(body || null, { status, headers });
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
