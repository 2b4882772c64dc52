import { type Command, Option } from "commander";
import type { LoadOptions } from "../../data/load-market.js";

interface CheckFlags extends LoadOptions {
  readonly data: string;
  readonly json?: boolean;
}

export function addCheckCommand(parent: Command): void {
  parent
    .command("check")
    .description("list a data folder's symbols, ranges, gaps and suspect rows")
    .requiredOption("--data <folder or file>", "the data to check")
    .option("--symbols <A,B>", "only these symbols", (list) => list.split(",").map((symbol) => symbol.trim()))
    .option("--time-zone <name>", "the exchange's time zone (default: America/New_York)")
    .option("--close-time <HH:MM>", "when the exchange closes (default: 16:00)")
    .addOption(
      new Option("--date-order <order>", "for dates such as 01/02/2024").choices([
        "day-first",
        "month-first",
      ]),
    )
    .addOption(new Option("--decimal-mark <mark>", "for numbers such as 1,234").choices([".", ","]))
    .option("--json", "print JSON")
    .action(async ({ data, json, ...options }: CheckFlags) => {
      const { readData } = await import("../../data/load-market.js");
      const { coverageOf } = await import("../../data/coverage.js");
      const { formatCoverage } = await import("../../report/coverage.js");
      const coverage = coverageOf(await readData(data, options));
      console.log(json ? JSON.stringify(coverage, null, 2) : formatCoverage(coverage));
      if (coverage.findings.some(({ level }) => level === "fault")) process.exitCode = 1;
    });
}
