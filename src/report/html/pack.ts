import { deflateRawSync } from "node:zlib";

/** JSON, deflated and in base 64, for what is large and is read only when the reader asks for it. */
export function pack(value: object): string {
  return deflateRawSync(JSON.stringify(value), { level: 2 }).toString("base64");
}
