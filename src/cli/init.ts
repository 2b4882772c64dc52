import { constants, copyFileSync, existsSync } from "node:fs";
import { builtFile } from "../core/built-file.js";
import { InputError } from "../core/errors.js";
import { print } from "./print.js";

export function init(file: string): void {
  if (existsSync(file))
    throw new InputError(`${file} exists already. Give another name: credence init <file>.`);
  copyFileSync(builtFile("starter.ts"), file, constants.COPYFILE_EXCL);
  print(`Wrote ${file}. Run it on the simulated sample with: credence run ${file}`);
}
