import { createHash } from "node:crypto";
import { remember } from "../core/remember.js";
import type { Market } from "./market.js";

const hashes = new WeakMap<Market, string>();

/** The SHA-256, in hexadecimal, of all in a market that can change a result. Where it was read from does not count. */
export function marketHash(market: Market): string {
  return remember(hashes, market, computeHash);
}

function computeHash(market: Market): string {
  const hash = createHash("sha256");
  const { securities, membership, series, simulated, fields = [] } = market;
  const outline = JSON.stringify(
    [securities, membership, series, simulated, ...fields],
    (_, value: unknown) => {
      if (!ArrayBuffer.isView(value))
        return value === Infinity || value === -Infinity ? String(value) : value;
      hash.update(value as Uint8Array);
      return value.byteLength;
    },
  );
  return hash.update(outline).digest("hex");
}
