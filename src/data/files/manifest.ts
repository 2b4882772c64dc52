import { readFileSync } from "node:fs";
import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { writeFileAtomically } from "../../core/write-file.js";
import { columnsSchema } from "./conventions.js";

const FORMAT = 1;

const manifest = z.looseObject({
  format: z.number().default(FORMAT),
  currency: z.string().optional(),
  timeZone: z.string().optional(),
  closeTime: z.string().optional(),
  encoding: z.string().optional(),
  columns: columnsSchema.optional(),
  /** The files that were fetched, each with its last date. Any other file is the user's. */
  yahoo: z
    .array(z.object({ symbol: z.string().min(1), role: z.enum(["prices", "series"]), to: z.string() }))
    .default(() => []),
});

/** A data folder's `credence.json`. */
export type Manifest = z.output<typeof manifest>;

/** Without a file, the manifest of a new folder. */
export function readManifest(file: string | undefined): Manifest {
  if (file === undefined) return { format: FORMAT, yahoo: [] };
  let contents: { format?: number } | null;
  try {
    contents = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new InputError(
      `${file} cannot be read as JSON (${(error as Error).message}). Correct it, or remove it.`,
    );
  }
  if (Number(contents?.format) > FORMAT) {
    throw new InputError(
      `${file} is in format ${contents?.format}, and this release reads up to ${FORMAT}. Upgrade Credence.`,
    );
  }
  const { data, error } = manifest.safeParse(contents, { jitless: true });
  if (error) throw new InputError(`${file}: ${error.issues[0].path.join(".")}: ${error.issues[0].message}.`);
  return data;
}

export function saveManifest(file: string, { format, currency, timeZone, yahoo, ...others }: Manifest): void {
  writeFileAtomically(file, `${JSON.stringify({ format, currency, timeZone, ...others, yahoo }, null, 2)}\n`);
}
