import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { fetchYahoo } from "../../../src/data/yahoo/fetch-yahoo.js";
import { folderWith } from "../../support/files.js";
import { fakeYahoo } from "./fake-yahoo.js";

export function setClock(time) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(time) });
  onTestFinished(() => void vi.useRealTimers());
}

/** Fetches all of `stocks`, into a new folder unless `out` is given. */
export async function fetchAll(stocks, { intercept, out = folderWith(), ...options } = {}) {
  const fetch = options.fetch ?? fakeYahoo(stocks, intercept);
  const result = await fetchYahoo({
    symbols: Object.keys(stocks),
    backOffSeconds: 0,
    out,
    fetch,
    ...options,
  });
  return { ...result, out, requests: fetch.requests };
}

export function rowsOf(...path) {
  const [header, ...lines] = readFileSync(join(...path), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const value = (cell) => (cell === "" || Number.isNaN(Number(cell)) ? cell : Number(cell));
  return lines.map((cells) => Object.fromEntries(header.map((name, column) => [name, value(cells[column])])));
}

export const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((file) => statSync(join(folder, file)).isFile())
      .map((file) => [file, readFileSync(join(folder, file), "utf8")]),
  );
