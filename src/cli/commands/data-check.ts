import type { Command } from "commander";
import { addDataFlags } from "../flags.js";

export function addCheckCommand(parent: Command): void {
  addDataFlags(parent.command("check").description("list the data's symbols, ranges, gaps and suspect rows"))
    .optionsGroup("Output:")
    .option("--json", "print JSON in place of the tables")
    .action(async (flags) => (await import("../check-data.js")).checkData(flags));
}
