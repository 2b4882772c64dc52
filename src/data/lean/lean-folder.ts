import type { Day } from "../day.js";
import { actionsFor } from "../files/action-files.js";
import { nameOfFile } from "../files/file-names.js";
import type { Contents } from "../files/folder.js";
import { checkBarCount } from "../files/limits.js";
import { type Finding, reporter } from "../findings.js";
import type { Bars } from "../market.js";
import { settleActions } from "../prices/bars.js";
import { placeStated, statedDelisting } from "../prices/corrections.js";
import { arePositive } from "../prices/inspect.js";
import { settleOpens } from "../prices/opens.js";
import { type PriceOptions, type Prices, readPriceTable } from "../prices/price-file.js";
import { listAuxiliaryFiles } from "./auxiliary-files.js";
import { type Company, readCompanies } from "./companies.js";
import { actionsFromFactors, readFactors } from "./factors.js";

const PRICE_SCALE = 10_000;
const PRICES = ["open", "high", "low", "close"] as const;

/** Lean keeps prices by ticker, and splits and dividends by company. This joins them into a symbol a company. */
export async function readLean(
  zips: readonly string[],
  { maps, factors }: NonNullable<Contents["lean"]>,
  { symbols, stated }: PriceOptions,
): Promise<Prices> {
  const findings: Finding[] = [];
  const zipOf = new Map(zips.map((file) => [nameOfFile(file).toUpperCase(), file]));
  const factorsOf = await listAuxiliaryFiles(factors, findings);
  const companies = readCompanies(await listAuxiliaryFiles(maps, findings), [...zipOf.keys()]).filter(
    ({ spells }) => spells.some(({ ticker }) => zipOf.has(ticker)),
  );
  const bars: Bars[] = [];
  let barCount = 0;
  for (const company of companies.filter(({ symbol }) => symbols?.includes(symbol) ?? true)) {
    const { symbol } = company;
    const factorFile = factorsOf.get(symbol);
    const ownFactors = readFactors(factorFile);
    const { joined, placeOf } = await joinSpells(company, zipOf, ownFactors.firstDay);
    if (joined.days.length === 0) continue;
    barCount += joined.days.length;
    checkBarCount("The data", barCount);
    const report = reporter(findings, symbol, (bar) => `${placeOf(bar)}: ${symbol}`);
    const actions = actionsFromFactors(ownFactors, joined);
    if (ownFactors.firstDay > -Infinity)
      report(
        "warning",
        "lossy factors",
        0,
        "starts here, as in Lean, because its earlier factors are infinite, zero or rounded.",
      );
    if (!factorFile) report("warning", "no factors", 0, "has no factor file, and so no splits or dividends.");
    for (const { ticker } of company.spells.filter((spell) => !zipOf.has(spell.ticker))) {
      report(
        "warning",
        "no zip",
        0,
        `once traded as ${ticker}, which has no zip, so those bars are missing.`,
      );
    }
    if (!PRICES.every((name) => arePositive("a price", joined[name], report))) {
      bars.push(joined);
      continue;
    }
    settleOpens(joined, report);
    const rows = actionsFor(stated, symbol);
    bars.push({
      ...settleActions(joined, actions, placeStated(joined.days, rows), report),
      ...statedDelisting(joined, rows),
    });
  }
  return { bars, symbols: companies.map(({ symbol }) => symbol), findings, uses: [] };
}

async function joinSpells(
  { symbol, spells }: Company,
  zipOf: ReadonlyMap<string, string>,
  firstDay: Day,
): Promise<{ joined: Bars; placeOf: (bar: number) => string }> {
  const columns = { open: [], high: [], low: [], close: [], volume: [] } as Record<
    (typeof PRICES)[number] | "volume",
    number[]
  >;
  const days: number[] = [];
  const lines: number[] = [];
  const files: string[] = [];
  for (const { ticker, first, last } of spells) {
    const zip = zipOf.get(ticker);
    if (zip === undefined) continue;
    const table = await readPriceTable(zip, {});
    const dates = table.days("date");
    const rows = [...dates.keys()].filter(
      (row) => dates[row] >= Math.max(first, firstDay) && dates[row] <= last,
    );
    for (const row of rows) {
      if (dates[row] <= days[days.length - 1])
        throw table.error(row, "the date is not after the one before. Give one bar a day, oldest first.");
      days.push(dates[row]);
      lines.push(table.line(row));
      files.push(zip);
    }
    for (const name of [...PRICES, "volume"] as const) {
      const values = table.numbers(name);
      for (const row of rows) {
        if (Number.isNaN(values[row]))
          throw table.error(row, `the ${name} is blank. Give it, or remove the row.`);
        columns[name].push(name === "volume" ? values[row] : values[row] / PRICE_SCALE);
      }
    }
  }
  const lastDay = spells[spells.length - 1].last;
  const joined = {
    symbol,
    days: new Int32Array(days),
    open: new Float64Array(columns.open),
    high: new Float64Array(columns.high),
    low: new Float64Array(columns.low),
    close: new Float64Array(columns.close),
    volume: new Float64Array(columns.volume),
    delistedOn: Number.isFinite(lastDay) ? lastDay + 1 : undefined,
  };
  return { joined, placeOf: (bar) => `${files[bar]}, line ${lines[bar]}` };
}
