import { existsSync, readFileSync } from "node:fs";
import { writeFileAtomically } from "../../core/write-file.js";

/**
 * Keeps the rows of a fetched file as they were before their repair, beside any that earlier fetches kept.
 * Both texts have the same dates. Returns whether any row differs.
 */
export function keepOriginalRows(path: string, original: string, repaired: string): boolean {
  const unchanged = new Set(repaired.split("\n"));
  const [header, ...rows] = original.split("\n");
  const changed = rows.filter((row) => !unchanged.has(row));
  if (changed.length === 0) return false;
  const kept = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(1, -1) : [];
  writeFileAtomically(path, `${[header, ...[...new Set([...kept, ...changed])].sort()].join("\n")}\n`);
  return true;
}
