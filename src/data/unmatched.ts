import { listNames } from "../core/lists.js";
import type { Finding } from "./findings.js";

/** A symbol without its exchange: `600519.SH`, `sh600519`, `AAPL US Equity` and `NASDAQ:AAPL`. */
function withoutExchange(symbol: string): string {
  return symbol
    .toUpperCase()
    .replace(/^[A-Z]+:|^(SH|SZ|BJ)\.?(?=\d)|\.[A-Z]{1,4}$| .*/g, "")
    .replace(/^0+(?=\d)/, "");
}

/**
 * Reports the symbols that a file names and that have no prices. Where one differs only by its exchange from a
 * symbol that the file lacks, the two were meant to match, and the result would be wrong.
 */
export function inspectUnmatched(
  file: string,
  named: Iterable<string>,
  priced: ReadonlySet<string>,
): Finding[] {
  const names = new Set(named);
  const unmatched = [...names].filter((name) => !priced.has(name));
  if (unmatched.length === 0) return [];
  const lacking = new Map(
    [...priced].filter((symbol) => !names.has(symbol)).map((symbol) => [withoutExchange(symbol), symbol]),
  );
  const isBare = (symbol: string): boolean =>
    /^\d+$/.test(withoutExchange(symbol)) || withoutExchange(symbol) === symbol.toUpperCase();
  const findings = unmatched.flatMap((name): Finding[] => {
    const meant = lacking.get(withoutExchange(name));
    // BRK.A is not BRK.B, nor is it BRK.
    if (
      meant === undefined ||
      !(isBare(name) || isBare(meant)) ||
      [name, meant].some((symbol) => /\.[A-C]$/i.test(symbol))
    )
      return [];
    return [
      {
        level: "fault",
        kind: "misspelt",
        message: `${file} names ${name}, but the prices have ${meant}. Spell the two alike, or remove its rows.`,
      },
    ];
  });
  const count =
    unmatched.length === names.size
      ? "none of the symbols that have prices"
      : `${unmatched.length} ${unmatched.length === 1 ? "symbol" : "symbols"} with no prices`;
  findings.push({
    level: "warning",
    kind: file,
    message: `${file} names ${count}: ${listNames(unmatched)}.`,
  });
  if (listNames(unmatched) !== unmatched.join(", ")) {
    findings.push({
      level: "detail",
      kind: file,
      message: `${file}: all those with no prices are ${unmatched.join(", ")}.`,
    });
  }
  return findings;
}
