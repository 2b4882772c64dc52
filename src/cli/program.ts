import { Console } from "node:console";
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addAlphaCommand } from "./commands/alpha.js";
import { addDataCommands } from "./commands/data.js";
import { addForecastCommand } from "./commands/forecast.js";
import { addResearchCommands } from "./commands/research.js";
import { addRunCommands } from "./commands/run.js";
import { addSentimentCommands } from "./commands/sentiment.js";

/** A misspelt flag is quoted back with its value, which may be a Redis URL. */
const CREDENTIALS = /:\/\/.*@/g;

/** Commands declare their flags here and import their work when they run, so that `--help` is instant. */
export function createProgram(): Command {
  const program = new Command("credence").description(manifest.description).version(manifest.version);
  program.configureOutput({ outputError: (text, write) => write(text.replace(CREDENTIALS, "://***@")) });
  program.hook("preAction", (_, command) => {
    // What a strategy prints must not break output that a program reads.
    if (command.opts().json || command.opts().csv) globalThis.console = new Console(process.stderr);
  });
  addRunCommands(program);
  addAlphaCommand(program);
  addResearchCommands(program);
  addDataCommands(program);
  addForecastCommand(program);
  addSentimentCommands(program);
  return program;
}
