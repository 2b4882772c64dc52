import { renameSync, rmSync } from "node:fs";

// Run as a process of its own by `DraftFolder.replaceFiles`.
const { moves, removals, staging }: { moves: [string, string][]; removals: string[]; staging: string } =
  JSON.parse(process.argv[2]);
for (const [from, to] of moves) renameSync(from, to);
for (const path of removals) rmSync(path, { force: true });
rmSync(staging, { recursive: true, force: true });
