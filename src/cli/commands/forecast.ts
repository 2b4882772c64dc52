import type { Command } from "commander";

export function addForecastCommand(_parent: Command): void {}
