import type { Command } from "commander";

export function addResearchCommands(_parent: Command): void {}
