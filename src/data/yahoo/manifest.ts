import { existsSync, readFileSync } from "node:fs";
import * as z from "zod";
import { InputError } from "../../math/errors.js";
import { readManifest } from "../files/manifest.js";
import { writeFileAtomically } from "../write-file.js";

/** `yahoo` lists the files that were fetched, each with its last date. Any other file is the user's. */
const manifest = z.looseObject({
  format: z.number().default(1),
  currency: z.string().optional(),
  timeZone: z.string().optional(),
  yahoo: z
    .array(z.object({ symbol: z.string().min(1), role: z.enum(["prices", "series"]), to: z.string() }))
    .default(() => []),
});

export type Manifest = z.output<typeof manifest>;

export function openManifest(path: string): Manifest {
  if (!existsSync(path)) return manifest.parse({});
  // The loader's reading refuses a damaged file and a later format.
  readManifest(path);
  const { data, error } = manifest.safeParse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  if (error) throw new InputError(`${path}: ${error.issues[0].path.join(".")}: ${error.issues[0].message}.`);
  return data;
}

export function saveManifest(path: string, { format, currency, timeZone, yahoo, ...others }: Manifest): void {
  writeFileAtomically(path, `${JSON.stringify({ format, currency, timeZone, ...others, yahoo }, null, 2)}\n`);
}
