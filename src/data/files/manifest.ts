import { readFileSync } from "node:fs";
import * as z from "zod";
import { InputError } from "../../math/errors.js";
import type { ExchangeClock } from "./posts.js";

const FORMAT = 1;

const manifest = z.object({
  format: z.number().default(FORMAT),
  timeZone: z.string().optional(),
  closeTime: z.string().optional(),
});

/** What a data folder's `credence.json` says of its exchange. */
export function readManifest(file: string): ExchangeClock {
  let contents: unknown;
  try {
    contents = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new InputError(
      `${file} cannot be read as JSON (${(error as Error).message}). Correct it, or remove it.`,
    );
  }
  const { data, error } = manifest.safeParse(contents, { jitless: true });
  if (error) throw new InputError(`${file}: ${error.issues[0].path.join(".")}: ${error.issues[0].message}.`);
  if (data.format > FORMAT) {
    throw new InputError(
      `${file} is in format ${data.format}, and this release reads up to ${FORMAT}. Upgrade Credence.`,
    );
  }
  return data;
}
