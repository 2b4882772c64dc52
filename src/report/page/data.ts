import { inflateSync, strFromU8 } from "fflate";
import type { Page } from "../html/page.js";

export const page: Page = JSON.parse(document.getElementById("page")?.textContent ?? "");

/** Undoes `pack`. */
export function unpack<Value>(packed: string): Value {
  return JSON.parse(
    strFromU8(inflateSync(Uint8Array.from(atob(packed), (character) => character.charCodeAt(0)))),
  );
}
