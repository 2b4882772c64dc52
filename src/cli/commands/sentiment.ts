import type { Command } from "commander";

export function addSentimentCommands(_parent: Command): void {}
