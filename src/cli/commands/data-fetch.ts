import type { Command } from "commander";

export function addFetchCommand(_parent: Command): void {}
