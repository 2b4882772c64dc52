import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addCheckCommand } from "./commands/data-check.js";
import { addFetchCommand } from "./commands/data-fetch.js";
import { addForecastCommand } from "./commands/forecast.js";
import { addResearchCommands } from "./commands/research.js";
import { addRunCommands } from "./commands/run.js";
import { addSentimentCommands } from "./commands/sentiment.js";

/** Commands declare their flags here and import their work when they run, so that `--help` is instant. */
export function createProgram(): Command {
  const program = new Command("credence").description(manifest.description).version(manifest.version);
  addRunCommands(program);
  addResearchCommands(program);
  const data = program.command("data").description("fetch and check market data");
  addFetchCommand(data);
  addCheckCommand(data);
  addForecastCommand(program);
  addSentimentCommands(program);
  return program;
}
