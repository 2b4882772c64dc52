import { InputError } from "../../core/errors.js";
import { type PriceOptions, parsePriceTable, readPrices } from "../prices/price-file.js";
import { parseSeries } from "../series/series.js";
import type { Role } from "./traded-history.js";

/** Reads a file as a run would before it is written, and refuses one that would stop the run. */
export function checkFetched(path: string, text: string, role: Role, options: PriceOptions): void {
  const bytes = Buffer.from(text);
  const { findings } =
    role === "series"
      ? parseSeries(path, bytes, options)
      : readPrices(parsePriceTable(path, bytes, options), options);
  const fault = findings.find(({ level }) => level === "fault");
  if (fault === undefined) return;
  const [, line, problem] = /^, line (\d+): (.*)/.exec(fault.message.slice(path.length)) ?? [];
  const date = text.split("\n")[Number(line) - 1].slice(0, 10);
  const remedy = fault.row ? " Put it in the folder that you give to data fetch, and fetch again." : "";
  throw new InputError(
    `Yahoo's prices have an error that cannot be repaired. On ${date}, ${problem}${remedy}`,
  );
}
