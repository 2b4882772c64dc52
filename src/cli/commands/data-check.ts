import type { Command } from "commander";

export function addCheckCommand(_parent: Command): void {}
